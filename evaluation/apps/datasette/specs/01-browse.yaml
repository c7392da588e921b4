name: Browse from the home page to a table
url: /
steps:
  - do: Click the parks database
    expect: The tables inspections, species, suggestions and trees are listed
  - do: Open the species table
    expect:
      - The page says 6 rows
      - The origin of Ginkgo is Asia
