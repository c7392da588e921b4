name: Sort by height
url: /parks/trees
steps:
  - do: Click the height_m column header.
    expect: Shortest tree comes first (T-136).
  - do: Click it again.
    expect:
      - Heading says sorted by height_m descending.
      - First row is T-111, height 27.0.
