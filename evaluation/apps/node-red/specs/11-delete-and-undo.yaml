name: Remove a node and undo
url: /
steps:
  - do: select Climate log node, press the Delete key
    expect:
      - Climate log gone from canvas
      - Vent alert still there
  - do: Ctrl+Z
    expect: Climate log is back
