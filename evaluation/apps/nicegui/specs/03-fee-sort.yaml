name: "Catalogue: daily fee sorts as a number, both ways"
url: /
steps:
  - do: Click the "Daily fee" column header.
    expect:
      - The first row of the table is Pruning saw.
      - Step ladder appears above Wheelbarrow.
  - do: Click the "Daily fee" column header again.
    expect:
      - The Daily fee column is sorted from highest to lowest.
      - The Lawn aerator row shows $15.00.
