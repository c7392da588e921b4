name: Search the timetable
url: /
steps:
  - do: Search for spanish
    expect:
      - The table has 2 rows
      - text: Spanish Cinema
      - no_text: Business German
  - do: Replace the search text with "Welsh"
    expect: The table says "No courses found"
