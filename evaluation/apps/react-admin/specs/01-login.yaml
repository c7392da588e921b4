name: Signing in and out
url: /
steps:
  - do: Enter "dana" in Username and "tulip" in Password, then click "Sign in"
    expect: The error "Wrong username or password" is shown
  - do: Change the password to "tulip-lantern" and click "Sign in"
    expect:
      - url: "#/tickets"
      - text: Dana Whitlock
  - do: Click "Dana Whitlock" and choose Logout
    expect: The Sign in button is visible
