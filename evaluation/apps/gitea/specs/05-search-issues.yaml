name: Search for an issue and read its sidebar
url: /harbour/timetable/issues
steps:
  - do: The user types "night" in the issue search field and presses Enter.
    expect: Two issues are found, and "Can dogs come aboard?" is not one of them.
  - do: The user opens "Night ferry has the wrong date".
    expect:
      - The milestone is Winter season.
      - The issue is assigned to marta.
