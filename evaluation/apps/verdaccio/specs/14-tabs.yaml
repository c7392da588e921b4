name: Switch between tabs
url: /
steps:
  - do: Open @skerry/timetable and click Dependencies
    expect: tide-table is shown
  - do: Now switch over to Versions
    expect:
      - We see Version History, and tide-table has disappeared
      - The author is still Ingrid Moe
