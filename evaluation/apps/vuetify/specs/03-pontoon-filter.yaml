name: Pontoon filter narrows the register
url: /
steps:
  - do: Set the pontoon filter to North
    expect:
      - text: 1-4 of 4
      - Every row has North in the Pontoon column
  - do: Now switch the filter to South
    expect:
      - Tern Again is listed
      - The table shows 4 boats
