name: ${item} costs ${price}
url: /shop
data: prices.csv
steps:
  - expect: {row: "${item}", column: Price, equals: "${price}"}
