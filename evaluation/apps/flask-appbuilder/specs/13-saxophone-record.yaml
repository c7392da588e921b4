name: A saxophone's record opens from the search results
url: /login/
setup:
  - do: Sign in as nora with the password rosin-and-reeds
    expect: {text: Nora Quist}
steps:
  - goto: /instruments/list/
  - Expand Search and add a filter on Name
  - do: Choose Contains, type saxophone and run the search
    expect: {text: saxophone}
  - do: Show the saxophone's record
    expect:
      - text: Show Instrument
      - Family is Woodwind
