name: More seats for a course
url: /
steps:
  - do: I click Edit on French Conversation Plus
    expect: {label: Seats, value: "12"}
  - do: I change Seats to 18 and save
    expect:
      - text: Course updated
      - French Conversation has 18 seats
