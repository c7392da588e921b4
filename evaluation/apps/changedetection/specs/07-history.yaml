name: See what changed on a page
url: /
steps:
  - do: Find Tyre prices and click its History button
    expect: The comparison opens in a new tab
  - do: Have a look at the gravel tyre lines
    expect:
      - Both the old price 44.00 and the new price 47.50 are there
      - The inner tube is 6.20
