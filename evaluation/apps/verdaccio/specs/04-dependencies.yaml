name: Dependencies of a package
url: /
steps:
  - do: Given I open the "@skerry/timetable" package
  - do: When I select the "Dependencies" tab
    expect:
      - Then I see 2 dependencies
      - And they are tide-table and @skerry/ports
