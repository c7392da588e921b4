name: Column definitions of the vessels table
url: /
vars: {password: slack-tide-42}
setup:
  - do: Log in as dba with password ${password}
steps:
  - do: Navigate to ferries > vessels
    expect: The rows of the table are displayed, including Northern Tern
  - do: Switch to the Structure tab
    expect:
      - Column name has the type varchar(80)
      - Column built has the type int(11)
