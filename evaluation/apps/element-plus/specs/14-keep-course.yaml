name: Second thoughts on a removal
url: /
steps:
  - do: When I click Remove in the "Spanish Cinema" row
    allow_final: true
    expect: {text: "Take Spanish Cinema off the timetable?"}
  - do: And I click Cancel
    expect:
      - text: Removal cancelled
      - Then "Spanish Cinema" is not in the table
