name: The latest tag
url: /
steps:
  - do: '@skerry/timetable > Versions'
    expect: Current Tags has latest at 2.1.0
  - do: Check Version History
    expect:
      - 1.4.2 listed
      - No 3.0.0
