name: Results of a test run
url: /
vars: {password: quiet-reading-room-3}
setup:
  - do: Log in as nadia with password ${password}
steps:
  - do: User clicks "Lending, spring release" on the dashboard
    expect:
      - 'The page heading is "TR-1: Lending, spring release"'
      - Build is b118
  - do: User scrolls down to the Test executions section
    expect:
      - 6 records are shown
      - '"Renew a reserved book" has the status FAILED'
