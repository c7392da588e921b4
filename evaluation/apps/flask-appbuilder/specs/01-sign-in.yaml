name: A mistyped password is refused and the right one gets in
url: /login/
steps:
  - do: Try to sign in as nora with the password rosin-and-reed
    expect:
      - text: Invalid login. Please try again.
      - url: /login
      - no_text: Nora Quist
  - do: Sign in as nora with the password rosin-and-reeds
    expect:
      - The navigation bar has a Workshop menu and a Stock menu
      - text: Nora Quist
  - do: Open the Nora Quist menu and choose Logout
    expect:
      - {role: link, name: Login, visible: true}
      - The Stock menu is no longer shown
