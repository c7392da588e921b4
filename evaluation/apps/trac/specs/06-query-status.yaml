name: Query by status
url: /query?status=assigned&milestone=Breeze
steps:
  - do: Tick closed, then Update
    expect:
      - text: 5 matches
      - Calibrate the barometer is listed
  - do: Untick assigned, then Update
    expect:
      - The table has 2 tickets
      - Battery drains overnight is not listed
      - {label: closed, checked: true}
