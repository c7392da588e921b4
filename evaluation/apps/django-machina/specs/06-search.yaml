name: Search the forum
url: /accounts/login/
vars: {password: runner-beans-42}
setup:
  - do: Log in as june with password ${password}
steps:
  - do: When I search for "pigeons" in the top bar
    expect:
      - Then I see "Netting for currants" in the results
      - And I do not see "Slugs in the lettuce"
  - do: When I search for "artichoke" in the top bar
    expect: Then I am told that the search returned 0 results
