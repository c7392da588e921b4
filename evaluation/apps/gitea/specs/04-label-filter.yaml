name: Filter issues by label
url: /harbour/timetable
steps:
  - do: Go to the Issues tab
    expect: 5 open issues are listed
  - do: Label dropdown -> bug
    expect:
      - Only "Night ferry has the wrong date" and "Sunday sailings are missing" are left
      - The counters above the list read 2 Open and 1 Closed
