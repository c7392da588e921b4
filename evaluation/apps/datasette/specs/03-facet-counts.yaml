name: District facet counts
url: /parks/trees
steps:
  - do: Under Suggested facets click district
    expect: A district facet appears with Old Town, Harbour, Northfield and Eastgate
  - do: Check the numbers next to the districts
    expect:
      - Harbour has 14
      - Northfield has 6
