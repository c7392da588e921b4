name: Account balances
url: /
steps:
  - do: User selects Balance Sheet in the left-hand menu
    expect: User is taken to the Balance Sheet page
  - do: User looks at the Assets table under the chart
    expect:
      - Checking has a balance of 4924.30
      - Savings has a balance of 600.00
