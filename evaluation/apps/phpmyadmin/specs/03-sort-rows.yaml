name: Sort by column
url: /index.php?route=/sql&db=ferries&table=vessels
vars: {password: slack-tide-42}
setup:
  - do: Log in as dba with password ${password}
steps:
  - do: Open Browse tab
    expect: 8 vessels in the grid
  - do: Click passengers column header
    expect: Rows sorted by passengers ascending, Puffin Express first
  - do: Click it again
    expect: Sea Aster first, 540 passengers
