name: Pastries by sales
url: /
steps:
  - do: Filter by category Pastry
    timeout: 15
    expect: {css: tbody tr, count: 3}
  - do: Sort by Best selling
    expect: Apple turnover comes before Almond croissant
