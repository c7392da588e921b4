name: Page through the trees
url: /parks/trees
steps:
  - do: Scroll to the bottom and hit Next page
    expect: The table now starts at T-121
  - do: Hit Next page one more time
    expect:
      - There's no Next page link any more
      - Only 5 rows are left in the table
