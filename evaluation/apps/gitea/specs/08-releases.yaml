name: Release list
url: /harbour/timetable
steps:
  - do: Select the Releases tab
    expect: There are 2 releases, Summer sailings and Spring sailings
  - do: Look at the release at the top of the list
    expect:
      - Its notes say "Adds the bicycle rules."
      - Summer sailings is marked Stable
