name: A CSV file is shown as a table
url: /explore/repos
steps:
  - do: Open the timetable repository
    expect: The file list has docs, fares.csv and README.md
  - do: Click fares.csv
    expect:
      - The table has the columns Route, Adult and Child
      - The Adult fare for Seal Island is 6.40
