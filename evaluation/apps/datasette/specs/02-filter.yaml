name: Filter trees by condition
url: /parks/trees
steps:
  - do: User selects "condition" in the column dropdown and enters "poor" in the value box next to it
  - do: User clicks the "Apply" button
    expect:
      - User sees that 9 rows match
      - T-103 is in the results but T-101 is not
