name: A new customer signs up and can sign in again
url: /shop
vars:
  username: potter${uid}
  email: ${username}@example.com
  password: wheel-and-slip
steps:
  - do: Click Sign up
    expect: {url: /signup}
  - do: Enter ${username} as the username, ${email} as the email and ${password} as the password, then click Create account
    expect:
      - text: Account created
      - testid: email
        equals: ${email}
  - do: Sign out
    expect: The page shows "See you soon"
  - goto: /signin
  - do: Sign in as ${username} with password ${password}
    expect:
      text: Welcome back, ${username}
