name: Remove takes out that line and no other
url: /shop
steps:
  - Add the Speckled Mug to the cart
  - Add the Stoneware Bowl to the cart
  - Add the Bud Vase to the cart
  - goto: /cart
    expect: {testid: line-name, count: 3}
  - do: Remove the Stoneware Bowl
    expect:
      - no_text: Stoneware Bowl
      - text: Speckled Mug
      - text: Bud Vase
      - The total is $50.00
