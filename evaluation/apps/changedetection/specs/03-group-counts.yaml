name: Number of watches in each group
url: /
steps:
  - do: Open Watch Groups from the left sidebar
    expect: Competitors, Council and Suppliers are in the table
  - do: Look at the watches column
    expect:
      - Competitors has 2 watches
      - Council has 3 watches
