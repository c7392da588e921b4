name: Unlock a password protected post
url: /
vars: {password: peloton}
steps:
  - do: "Given a visitor opens the post \"Protected: Clubhouse door code\""
    expect:
      - Then they are asked for a password
      - And "4471" is not shown
  - do: When they type ${password} into the Password field and click the Enter button
    expect: Then they see "The code is 4471."
