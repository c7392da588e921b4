name: A read-only account sees less
url: /
vars: {password: gangway-open-7}
steps:
  - do: Sign in with the clerk account (username clerk, password ${password})
    expect:
      - There is no "User accounts" tab in the top menu
      - The navigation tree shows ferries but not workshop
  - do: Click "Databases"
    expect: Verify that the text "No privileges to create databases" appears
