name: Black teas, cheapest first
url: /catalogue/
steps:
  - do: In the sidebar, choose the Black tea category
    expect:
      - text: 3 results
      - no_text: Jasmine Cloud
  - do: Sort by "Price low to high"
    expect:
      - url: sort_by=price-asc
      - Harbour Breakfast is the first product
      - Smoked Pine is listed before Bergamot Evening
