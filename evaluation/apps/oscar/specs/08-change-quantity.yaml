name: Basket totals follow the quantity, and a line can be removed
url: /catalogue/
setup:
  - do: Add Copper Strainer to the basket
    expect: {text: Copper Strainer has been added to your basket}
  - do: Add Toasted Rice Sencha to the basket
    expect: {text: Toasted Rice Sencha has been added to your basket}
steps:
  - goto: /basket/
    expect: The order total is £13.65
  - do: Change the quantity of Copper Strainer to 3 and press Update on that line
    expect:
      - The Copper Strainer line comes to £17.25
      - The order total is £25.15
  - do: Remove Toasted Rice Sencha
    expect:
      - {css: .basket-items, count: 1}
      - The order total is £17.25
