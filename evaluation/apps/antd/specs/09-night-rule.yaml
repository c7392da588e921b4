name: The policy summary after saving
url: /
steps:
  - do: Open the Driving policy tab
    expect: The Email checkbox is checked
  - do: Tick Pager and click Save policy
    expect:
      - text: Email, Pager
      - Nights shows "Allowed"
