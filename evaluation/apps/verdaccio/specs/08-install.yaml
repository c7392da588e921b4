name: Install commands
url: /
steps:
  - do: Click on @skerry/timetable
  - do: Have a look at the Installation box
    expect:
      - The npm command reads "npm install @skerry/timetable@2.1.0"
      - There are commands for yarn and pnpm as well
