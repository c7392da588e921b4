name: Review the changes of a pull request
url: /harbour/timetable
steps:
  - do: Navigate to Pull Requests and open "Add the winter hours"
    expect:
      - The pull request is Open
      - Verify that it merges winter-hours into main
  - do: Switch to the Files Changed tab
    expect:
      - docs/winter.md is shown with 3 additions and 0 deletions
      - The diff includes the line "The last boat leaves at 17:40."
