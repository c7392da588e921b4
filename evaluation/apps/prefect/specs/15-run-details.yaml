name: Details of a finished run
url: /v2/runs
steps:
  - do: look up the run dusty-doughnut and click on it
    expect:
      - state badge says Completed
      - deployment is flour-forecast
      - logs should include "Order 640 kg of flour"
  - do: now open the Details tab
    expect: Run Count is 1 and the run is tagged stock
