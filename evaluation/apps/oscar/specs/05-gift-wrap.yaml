name: Gift wrapping can be asked for in the basket
url: /catalogue/glass-teapot_7/
steps:
  - do: Add the teapot to the basket.
    expect:
      text: Glass Teapot has been added to your basket
  - goto: /basket/
    expect: The basket lists Glass Teapot.
  - do: Tick "Gift wrap this item" on the Glass Teapot line.
    expect: The order total is £24.50.
