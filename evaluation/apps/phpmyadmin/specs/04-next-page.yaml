name: Paging through bookings
url: /
vars: {password: slack-tide-42}
setup:
  - do: Log in as dba with password ${password}
  - do: Open the ferries database
steps:
  - do: Click the bookings table.
    expect: A green message says "Showing rows 0 - 24" and the first booking is BK-1001.
  - do: Go to the next page with the > button above the results.
    expect:
      - The message changes to "Showing rows 25 - 49".
      - The first row has the reference BK-1025.
