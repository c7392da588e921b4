name: Search suggestions
url: /
steps:
  - do: User clicks the search box at the top
  - do: User types "tide"
    expect:
      - tide-chart and tide-table are suggested
      - The tide-table suggestion shows version 3.2.5
