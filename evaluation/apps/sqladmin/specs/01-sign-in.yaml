name: Signing in and out
url: /admin/login
steps:
  - do: Sign in as warden with the password clean-paws
    expect: An error says "Invalid credentials"
  - do: Enter the username warden and the password muddy-paws-31, then click Login
    expect:
      - {role: link, name: Volunteers, visible: true}
      - no_text: Invalid credentials
  - do: Log out
    expect: I am back on the login page
