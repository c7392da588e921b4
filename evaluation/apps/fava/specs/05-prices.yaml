name: Exchange rate history
url: /
steps:
  - do: Go to Commodities
    expect: There is a CHF / EUR price table with 3 rows
  - do: Find the row for 2024-02-29
    expect: The price on 2024-02-29 is 1.07 EUR
