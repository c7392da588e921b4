name: An overnight schedule
url: /
steps:
  - do: Open the Dough calculator and switch to the "Schedule" tab
    timeout: 15
    expect: {text: Proof for 3 hours}
  - do: Turn on "Overnight proof"
    expect:
      - The page says "Proof for 14 hours"
      - The Overnight proof toggle is on
  - do: Expand "Oven notes"
    expect: {text: Preheat the deck to 245 degrees}
