name: Search finds boats by their owner
url: /
steps:
  - do: Search for "Nair"
    expect:
      - The table has 2 rows
      - text: Dunlin
      - text: Juniper
      - no_text: Kittiwake
  - do: Replace the search text with "Albatross"
    expect: {text: No boats found}
