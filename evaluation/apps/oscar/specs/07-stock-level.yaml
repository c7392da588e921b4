name: "TC-207 Product page shows code, price and stock"
url: /catalogue/
steps:
  - do: Select the "Teaware" category in the left-hand list.
    expect:
      - Verify that 4 results are reported.
      - Verify that Bamboo Whisk is marked Unavailable.
  - do: Select the product "Cast Iron Teapot".
    expect:
      - Verify that the UPC in the Product Information table is HL106.
      - Verify that the price including tax is £42.00.
      - text: In stock (5 available)
