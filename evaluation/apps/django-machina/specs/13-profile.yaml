name: A member's profile
url: /accounts/login/
vars: {password: runner-beans-42}
setup:
  - do: Log in as idris with password ${password}
steps:
  - do: Tester opens Vegetables and then the topic When to lift garlic
    expect: A reply from june is displayed
  - do: Tester clicks the name june
    expect:
      - The profile of june is displayed
      - The profile shows 4 posts
