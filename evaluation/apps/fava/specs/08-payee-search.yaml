name: Purchases at one shop
url: /household/income_statement/
steps:
  - do: sidebar > Journal
    expect: Party supplies is in the list
  - do: put Basket in the tag/payee filter, Enter
    expect:
      - Linden Estates is gone
      - 4 transactions are listed
