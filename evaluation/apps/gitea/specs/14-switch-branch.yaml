name: Browse another branch
url: /harbour/timetable
steps:
  - do: open the branch dropdown (it says main) and pick winter-hours
    expect: commit count goes up to 3
  - do: go into the docs folder
    expect: should contain bicycles.md, holidays.md and winter.md
  - do: open winter.md
    expect: page says the last boat leaves at 17:40
