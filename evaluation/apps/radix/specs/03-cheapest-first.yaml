name: Shopper sees the cheapest extras first
url: /
steps:
  - Go to Extras
  - do: Sort by lowest price
    expect:
      - Pearl barley comes before Salted butter
      - Plum chutney comes before Cheddar scones
