name: Members can answer notices
url: /accounts/login/
vars: {password: runner-beans-42}
setup:
  - do: Log in as idris with password ${password}
steps:
  - do: Open Notices and then Compost delivery
    expect: There is a Post reply button
  - do: Return to Notices via the breadcrumb
    expect: Site rules is listed
  - do: Open Site rules
    expect:
      - The post mentions "No bonfires before six"
      - There is a Post reply button
