name: Discuss a ticket
url: /newticket
steps:
  - do: Create a ticket with the summary Loose cable ${uid}
    expect: {title: "Loose cable ${uid}"}
  - do: Write "Taped it up for now" in the Add Comment box and click Submit changes
    expect:
      - text: Change History
      - The change history contains "Taped it up for now"
