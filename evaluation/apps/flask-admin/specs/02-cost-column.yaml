name: Cost column sorts both ways
url: /admin/device/
steps:
  - do: sort by Cost
    expect: first row is Vista 1
  - do: click Cost again
    expect:
      - {css: ".model-list tbody tr:first-child .col-name", equals: Kestrel 9}
      - Kestrel 7 is listed above Kestrel 8
