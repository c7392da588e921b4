name: Find a test case by summary
url: /
vars: {password: quiet-reading-room-3}
setup:
  - do: Log in as nadia with password ${password}
steps:
  - do: In the top menu go to SEARCH > Search Test Cases.
    expect: The search form is displayed.
  - do: Type Renew in the Summary field and click the Search button.
    expect: Exactly two results are listed, "Renew a loan online" and "Renew a reserved book".
  - do: Open "Renew a reserved book".
    expect: The test case has priority P3 and status CONFIRMED.
