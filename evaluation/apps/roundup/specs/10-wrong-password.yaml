name: A mistyped password
url: /tracker/
steps:
  - do: Try to log in as tomas with the password paper-lantern-8
    expect:
      - An "Invalid login" error appears
      - {role: link, name: Logout, visible: false}
  - do: Log in as tomas with the password paper-lantern-3
    expect: The page says Welcome tomas
