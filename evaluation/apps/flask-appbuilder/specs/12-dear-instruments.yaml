name: Greater than leaves out the boundary value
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
  - Open the Search panel, click Add Filter and pick Monthly Fee
  - do: Set the operator to "Greater than", enter 40 and click the Search button
    expect:
      - text: "Record Count: 5"
      - Every Monthly Fee in the table is greater than 40
      - text: Tuba
      - no_text: French horn
