name: Size of the vegan range
url: /
steps:
  - do: tick Vegan only
    timeout: 15
    expect:
      - no_text: Carrot cake
      - 5 products in the table
  - do: untick it
    expect: {text: Carrot cake}
