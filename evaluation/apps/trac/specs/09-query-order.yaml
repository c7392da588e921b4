name: Order of query results
url: /query?milestone=Gale
steps:
  - do: Sort by Summary
    expect: The first row is Battery level on the front page
  - expect:
      - text: 3 matches
      - Replace the humidity probe comes before Export readings as CSV
