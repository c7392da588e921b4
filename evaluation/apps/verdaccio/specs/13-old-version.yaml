name: A withdrawn version is not offered
url: /
steps:
  - do: When I click @skerry/timetable
  - do: And I click the Versions tab
    expect: Then 2.0.0 is in the version history
  - do: When I look at the end of the history
    expect: Then 1.0.0 is not listed
