name: Versions in the list
url: /
steps:
  - do: Find deck-plan.
    expect: Version v0.3.4.
  - do: Find tide-chart.
    expect: Version v3.2.5.
