name: Deleting two tickets at once
url: /
setup:
  - do: Sign in as dana with password tulip-lantern
    expect: {text: Dana Whitlock}
steps:
  - do: Tick the checkboxes for "Monitor flickers" and "Shared calendar is empty"
    expect: {text: 2 items selected}
  - do: Click Delete
    allow_final: true
    expect:
      - A notification says "2 elements deleted"
      - Monitor flickers is no longer listed
      - text: 1-10 of 21
