name: Read the changelog
url: /
steps:
  - do: Open the @skerry/timetable package
  - do: Click the Changelog tab
    expect: Changes in 2.1.0 are described
