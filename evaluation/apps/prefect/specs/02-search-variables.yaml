name: Search the variables
url: /v2/variables
steps:
  - do: Search for proofing
    expect: The table has a single row, proofing_minutes
  - do: Change the search to oven_
    expect:
      - oven_count and oven_temperature are shown
      - The value of oven_temperature is 75
