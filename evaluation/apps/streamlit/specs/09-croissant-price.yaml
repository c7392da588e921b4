name: Croissant prices
url: /
steps:
  - timeout: 15
    expect: The heading says "Products"
  - do: Search for croissant
    expect:
      - no_text: Rye loaf
      - The price of Croissant is $3.90
