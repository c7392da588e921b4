name: Range of a dependency
url: /
steps:
  - do: Open "@skerry/timetable"
    expect: License is MIT
  - do: Click "Dependencies"
    expect:
      - tide-table is required at ^3.2.0
      - The range for @skerry/ports is ^1.1.3
