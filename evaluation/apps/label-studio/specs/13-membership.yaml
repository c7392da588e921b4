name: Membership information
url: /user/account
vars: {password: spoke-and-chain-8}
steps:
  - do: Sign in with email sunita@example.test and password ${password}
    expect: The My Account page opens
  - do: Click Membership Info
    expect:
      - Organization is Fjord Cycles
      - Organization ID is 3
