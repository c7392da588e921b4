name: From a test case to its plan
url: /case/2/
vars: {password: quiet-reading-room-3}
steps:
  - do: Enter username nadia and password ${password}, click Log in
    expect:
      - User is redirected to the test case "Borrow a book with an expired card"
      - Automated is False
  - do: In the Test plans table click Lending regression
    expect:
      - The test plan page TP-1 opens
      - Lending, spring release is listed under Active test runs
