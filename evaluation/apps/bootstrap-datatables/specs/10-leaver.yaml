name: A member gives up her plot
url: /
steps:
  - do: Greta Holm is leaving, so take her off the list via Actions > Remove and OK the confirmation
    allow_final: true
    expect:
      - text: Greta Holm was removed
      - Greta Holm is not in the table any more
  - do: Try looking her up by typing Greta in the search
    expect: {text: No matching records found}
