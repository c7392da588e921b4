name: Take a course off the timetable
url: /
steps:
  - do: Remove Business German
    allow_final: true
    expect: A dialog asks "Take Business German off the timetable?"
  - do: Confirm with OK
    allow_final: true
    expect:
      - text: Course removed
      - Business German is no longer listed
      - text: Showing 6 of 6 courses
