url: /signin
steps:
  - do: Sign in as ada with password ${password}
    expect: {text: Welcome back}
