name: Search across flows
url: /
steps:
  - do: Open the hamburger menu at the top right and pick Search flows
    expect: A search box pops up over the canvas
  - do: Type "reading"
    expect:
      - "\"night reading\" is among the results"
      - There are 2 results
  - do: Click the night reading result
    expect: The Frost watch tab becomes active
