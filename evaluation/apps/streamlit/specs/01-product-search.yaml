name: Searching the products
url: /
steps:
  - do: Type "croissant" into "Search products" and press Enter
    timeout: 15
    expect:
      - The table has 2 rows
      - Units sold is 311
      - no_text: Sourdough
  - do: Search for bagel
    expect: {text: No products match}
