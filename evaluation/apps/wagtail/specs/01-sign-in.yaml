name: Signing in to the admin
url: /admin/login/
steps:
  - do: Sign in as curator with the password tin-compass-1
    expect: An error says that the username and password didn't match
  - do: Enter brass-compass-9 as the Password and click "Sign in"
    expect:
      - title: Dashboard
      - The heading "Tidewater Museum" is visible
