name: A ticket needs a summary
url: /newticket
steps:
  - do: Put frost in Keywords and hit Create ticket
    expect:
      - A warning says "Tickets must contain a summary"
      - {label: Keywords, value: frost}
  - do: OK, call it Ice on the vane ${uid} and try again
    expect:
      - url: /ticket/
      - no_text: Tickets must contain a summary
