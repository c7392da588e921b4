name: Progress of the milestones
url: /harbour/timetable/issues
steps:
  - do: Click on Milestones
    expect:
      - Summer season is 40% complete
      - Summer season has 3 open and 2 closed issues
  - do: Drill into Winter season
    expect: Its only issue is "Night ferry has the wrong date"
