name: Outcome of a stock forecast
url: /v2/flows
steps:
  - do: The tester filters the flows by "forecast" and opens forecast-stock.
    expect: The runs early-eclair and dusty-doughnut are displayed.
  - do: The tester looks at the dusty-doughnut run in the list.
    expect:
      - It took 55s.
      - The state of dusty-doughnut is Failed.
