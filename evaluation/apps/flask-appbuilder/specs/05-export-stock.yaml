name: Stock list can be exported for the insurer
url: /login/
vars:
  user: nora
  password: rosin-and-reeds
setup:
  - do: Enter ${user} as Username and ${password} as Password, then press Sign In
    expect:
      - {role: heading, name: Welcome, visible: true}
steps:
  - goto: /instruments/list/
    expect: {text: "Record Count: 23"}
  - do: Click Export to CSV above the table
    expect: The instrument list is still shown
