name: Hide a column from the cog menu
url: /parks/species
steps:
  - do: Click the cog icon next to the latin column heading
    expect: A menu opens with Sort ascending, Sort descending and Hide this column
  - do: Choose Hide this column
    expect:
      - The latin column is gone from the table
      - Red oak is still listed
