name: Open a package
url: /
steps:
  - do: Look at the package list
    expect: '@skerry/timetable, deck-plan and tide-table are listed'
  - do: Click @skerry/timetable
    expect: The readme has a Support section saying "Ask Ingrid Moe in the platform team"
