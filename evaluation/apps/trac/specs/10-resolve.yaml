name: Turn a request down
url: /newticket
steps:
  - File a ticket titled "Paint the mast pink ${uid}"
  - do: Unfold the Modify Ticket section
    expect: {text: resolve}
  - do: We are not going to do this one, so resolve it as wontfix and send that off
    expect:
      - The ticket is now closed
      - {css: "#ticket .trac-resolution", contains: wontfix}
