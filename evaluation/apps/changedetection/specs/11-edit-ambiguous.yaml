name: Edit a supplier's watch
url: /
steps:
  - do: Click the Suppliers tab above the list
    expect: Three watches are listed
  - do: Click the Edit button
    expect: The Title field shows Chain prices
