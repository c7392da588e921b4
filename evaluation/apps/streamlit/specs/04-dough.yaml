name: Scaling the dough
url: /
steps:
  - do: go to Dough calculator
    timeout: 15
    expect: {label: Loaves, value: "10"}
  - do: set Loaves to 24, press Enter
    expect: {text: 12000 g}
  - do: Hydration slider to 75
    expect: Water shows 9000 g
