name: Details of a bug
url: /
vars: {password: quiet-reading-room-3}
setup:
  - do: Log in as nadia with password ${password}
steps:
  - do: Tester opens Search Bugs from the Search menu
    expect: Expired card is accepted at the desk appears in the table
  - do: Tester clicks on that bug
    expect:
      - Product should be Shelfmark and Version should be 3.2
      - Assignee should be nadia
