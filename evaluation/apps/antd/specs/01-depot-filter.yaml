name: Column filters on depot and type
url: /
steps:
  - do: Filter the Depot column by Leeds
    expect:
      - text: Total 4 vehicles
      - All rows have Leeds in the Depot column
  - do: Click the filter icon in the Type column, tick "Van" and click OK
    expect:
      - Only Badger and Puffin are listed
      - no_text: Bison
