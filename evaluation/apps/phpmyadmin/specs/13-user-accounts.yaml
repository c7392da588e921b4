name: User accounts overview
url: /
vars: {password: slack-tide-42}
steps:
  - do: Given I log in as dba with the password ${password}
    expect: Then I see the User accounts tab
  - do: When I open User accounts
    expect:
      - Then the heading is "User accounts overview"
      - And dba has ALL PRIVILEGES
      - And the Grant column for clerk says Yes
