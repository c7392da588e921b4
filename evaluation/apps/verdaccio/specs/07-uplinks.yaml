name: A local package has no uplinks
url: /
steps:
  - do: The user opens a package (e.g., @skerry/timetable)
  - do: The user clicks Uplinks
    expect:
      - A message appears stating that the package has no uplinks
      - The Support section of the readme is no longer shown
