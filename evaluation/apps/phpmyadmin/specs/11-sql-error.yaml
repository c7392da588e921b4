name: Query on a table that does not exist
url: /
vars: {password: slack-tide-42}
setup:
  - do: Log in as dba with password ${password}
steps:
  - do: Select database ferries, open SQL tab
    expect: Query box is empty
  - do: Enter SELECT name FROM harbours and click Go
    expect: "Error is shown: Table 'ferries.harbours' doesn't exist"
