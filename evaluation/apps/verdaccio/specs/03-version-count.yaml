name: Version history
url: /
steps:
  - do: Open @skerry/timetable
  - do: Go to the Versions tab
    expect: Version History shows a count of 5
