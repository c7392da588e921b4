name: Removing an address needs confirmation
url: /
steps:
  - Open the Addresses tab
  - do: Click Remove on the Studio card
    expect: {role: alertdialog, contains: "Remove Studio?"}
  - do: Confirm with Remove address
    expect:
      - text: Address removed
      - no_text: 3 Ropewalk Yard
      - Verify that "Morning slot" no longer appears on the page
