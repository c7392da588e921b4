name: From the history to one commit
url: /harbour/timetable
steps:
  - do: Check the header of the repository
    expect: It shows 2 Branches and 2 Tags
  - do: Follow the Commits link
    expect: The author of "Explain bicycles" is ines
  - do: Click that commit's message, "Explain bicycles"
    expect:
      - The changed file is docs/bicycles.md
      - The summary reports 1 additions and 1 deletions
