name: Income statement for one month
url: /household/income_statement/
steps:
  - do: Type 2024-02 into the Time box at the top and press Enter
    expect:
      - Rent is 820.00
      - Travel comes to 461.00 for the month
  - do: Clear the Time filter again
    expect: Rent goes back to 2460.00
