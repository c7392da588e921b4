name: Events are grouped by type
url: /
steps:
  - do: The tester navigates to Events.
    expect: 'Two sections are shown, "Event: employer" and "Event: location".'
  - do: The tester reviews the location table.
    expect: The first row of the location table reads 2024-02-20, Porto.
