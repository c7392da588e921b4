name: Closed issues of the timetable
url: /harbour/timetable/issues
steps:
  - do: Switch the list from Open to Closed
    expect:
      - Print a pocket timetable is displayed
      - The list contains three issues
  - do: Open "Child fare is rounded up"
    expect: The timeline says marta closed this issue
