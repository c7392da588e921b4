name: Sorting by mileage
url: /
steps:
  - do: sort by Mileage
    expect:
      - first row is Swift
      - Mileage is in ascending order
  - do: go to page 3
    expect:
      - {css: tbody tr, count: 1}
      - text: Moose
  - do: previous page
    expect: Rhino is listed above Bison
