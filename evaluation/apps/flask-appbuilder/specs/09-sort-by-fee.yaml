name: Monthly Fee column sorts ascending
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
    expect: Accordion is the first instrument in the table
  - do: Click the Monthly Fee column heading once
    expect:
      - Snare drum is the first instrument in the table
      - Banjo is listed above Mandolin
