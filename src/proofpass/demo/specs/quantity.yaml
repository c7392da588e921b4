name: The cart counts and prices several of one piece
url: /shop
steps:
  - do: Add the Speckled Mug to the cart
    expect:
      - text: Speckled Mug added
      - The cart badge shows 1
  - do: Open the cart
    expect: {testid: subtotal, equals: "$18.00"}
  - do: Change the quantity of the Speckled Mug to 3
    expect:
      - {testid: line-total, equals: "$54.00"}
      - The subtotal is $54.00
      - The cart badge shows 3
