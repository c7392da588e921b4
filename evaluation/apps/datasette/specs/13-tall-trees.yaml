name: Tall trees view
url: /parks
steps:
  - do: Views > tall_trees
    expect: 6 rows
  - do: Find T-122
    expect:
      - Height 26.5
      - Street is Mill Lane
