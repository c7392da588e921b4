name: Holdings by account and by currency
url: /household/holdings/?time=2024
steps:
  - do: User checks the holdings table
    expect: Assets:Checking holds 4924.30 EUR
  - do: User clicks the "Holdings by Currency" tab
    expect:
      - The table shows a total of 5370.75 EUR
      - Assets:Checking is not listed any more
