name: The pending queue after closing a ticket
url: /
setup:
  - do: Log in with username "dana" and password "tulip-lantern"
    expect: {text: Dana Whitlock}
steps:
  - do: Open "Guest wifi is slow", set Status to Closed and click Save
    expect: {text: Element updated}
  - do: Filter by status Pending
    expect:
      - no_text: Guest wifi is slow
      - The list has 4 tickets
