name: Visitors find only public repositories
url: /
steps:
  - do: Without signing in, click Explore
    expect: timetable and ticket-kiosk are among the repositories
  - do: Search for payroll
    expect: '"No matching results found" or a similar message appears'
  - do: Replace the search term with kiosk and search again
    expect: One repository is found, described as "The machine on the pier"
