name: Automated cases of one product
url: /cases/search/
vars: {password: quiet-reading-room-3}
setup:
  - do: Log in as nadia with password ${password}
steps:
  - do: Product = Shelfmark, click Search
    expect: Pay an overdue fine in results, Print a receipt not
  - do: Set Automated to Yes, search again
    expect: 5 rows in results table
