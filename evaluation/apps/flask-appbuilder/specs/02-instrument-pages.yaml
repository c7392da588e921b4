name: Instrument list is paged ten at a time
url: /login/
vars:
  user: nora
  password: rosin-and-reeds
setup:
  - do: Enter ${user} as Username and ${password} as Password, then press Sign In
    expect:
      - {role: heading, name: Welcome, visible: true}
steps:
  - do: Select Stock > Instruments
    expect:
      - text: "Record Count: 23"
      - The table lists 10 instruments
  - do: Click page 2
    expect:
      - The first instrument listed is French horn
      - no_text: Accordion
  - do: Click page 3
    expect:
      - The table lists Tuba, Viola and Violin, in that order
      - no_text: Trumpet
