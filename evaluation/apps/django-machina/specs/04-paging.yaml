name: Page through a long topic
url: /accounts/login/
vars: {password: runner-beans-42}
setup:
  - do: Log in as idris with password ${password}
steps:
  - do: Vegetables -> Slugs in the lettuce
    expect: First post says "They ate a whole row overnight"
  - do: Go to page 2
    expect:
      - '"Two weeks on and not one leaf lost." is shown'
      - The copper tape advice ("Copper tape around the bed") isn't on this page
