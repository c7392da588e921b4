name: Search narrows the catalogue
url: /
steps:
  - do: Type "drill" into Search tools
    expect:
      - text: Cordless drill
      - text: Hammer drill
      - no_text: Hedge trimmer
      - The table has 2 rows
  - do: Replace the search text with "chainsaw"
    expect:
      - text: No matching records found
