name: Filtering by family finds the string instruments
url: /login/
setup:
  - do: Sign in as nora with the password rosin-and-reeds
    expect: {text: Nora Quist}
steps:
  - do: Open Instruments from the Stock menu
    expect: {text: List Instrument}
  - Expand the Search panel and add a filter on Family
  - do: Type Strings as the filter's value and press the Search button
    expect:
      - Every row has Strings in the Family column
      - The list shows 6 instruments
