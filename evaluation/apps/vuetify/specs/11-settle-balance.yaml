name: Dunlin's owner squares up
url: /
steps:
  - expect: {testid: outstanding, equals: "£2,816.75"}
  - do: Dunlin's bill is all sorted, so mark it as settled from the three dots
    expect:
      - some kind of confirmation mentioning £85.50 pops up
      - Dunlin doesn't owe anything any more
      - {testid: outstanding, equals: "£2,731.25"}
