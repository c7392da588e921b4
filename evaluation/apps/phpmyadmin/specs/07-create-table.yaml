name: Create a database with one table
url: /
vars: {password: slack-tide-42}
setup:
  - do: Log in as dba with password ${password}
steps:
  - do: Go to the Databases tab
    expect: The Create database form is visible
  - do: Enter trial${uid} as the database name and click Create
    expect: Message "No tables found in database." is shown
  - do: Under Create new table, enter lockers as Table name, set Number of columns to 2 and click Create
  - do: Name the first column number and the second column owner. For owner choose the type VARCHAR with length 40
  - do: Click Save
    expect: The table structure shows number as int(11) and owner as varchar(40)
