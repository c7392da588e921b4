name: Report a problem
url: /
steps:
  - do: Click "New Ticket"
    expect: {text: Create New Ticket}
  - Enter "Mast light flickers ${uid}" as the Summary, set Type to task, Priority to minor and Component to Firmware
  - do: Click "Create ticket"
    expect:
      - {text: "Mast light flickers ${uid}"}
      - The priority is minor
      - The component is Firmware
