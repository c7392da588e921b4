name: Search crew by role
url: /
vars: {password: slack-tide-42}
setup:
  - do: Log in as dba with password ${password}
steps:
  - do: User opens the ferries database and then the crew table
    expect: 7 crew members are displayed
  - do: User clicks the Search tab of the table
    expect: The "query by example" form is displayed
  - do: User enters engineer as the value for role and clicks Go
    expect:
      - Two rows are returned
      - The results contain Tomas Reyne and Noemi Barrie
