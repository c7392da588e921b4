name: Log in and out
url: /tracker/
steps:
  - do: Log in as mira with the password paper-lantern-3
    expect:
      - text: Hello, mira
      - There is a "Your Issues" link
  - do: Click Logout
    expect:
      - no_text: Hello, mira
      - The Login button is visible
