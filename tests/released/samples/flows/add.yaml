version: 1
name: Add to the cart
params:
  product:
  page: /shop
steps:
  - goto: ${page}
  - do: Add the ${product} to the cart
    expect:
      text: ${product} added
