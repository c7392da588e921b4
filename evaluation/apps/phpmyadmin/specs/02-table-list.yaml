name: Table overview of a database
url: /
vars: {password: slack-tide-42}
setup:
  - do: Log in as dba with password ${password}
steps:
  - do: User clicks on the "ferries" database in the left panel
    expect:
      - The tables bookings, crew, ports and vessels are listed
      - The Rows column shows 58 for bookings
  - do: User types "vessel" into the "Containing the word" filter
    expect: The list of tables now only has active_vessels and vessels
