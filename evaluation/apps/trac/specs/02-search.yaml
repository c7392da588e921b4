name: Site search
url: /
steps:
  - do: Search for battery
    expect:
      - text: Results (1 - 2 of 2)
      - I see "Battery level on the front page"
  - do: Open the result Battery drains overnight
    expect:
      - url: /ticket/4
      - The ticket is owned by kofi
