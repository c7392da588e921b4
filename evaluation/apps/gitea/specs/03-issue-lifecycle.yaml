name: Open an issue, comment on it, close it
url: /harbour/sandbox/issues
vars: {password: slow-morning-tide-4}
setup:
  - do: Sign in as tomas with password ${password}
  - goto: /harbour/sandbox/issues
steps:
  - do: Hit New Issue, give it the title "Gangway ${uid}" and the description "It squeaks at low tide", then create it
    expect: The issue page opens with the title Gangway ${uid} and an Open badge
  - do: Write "Oiled it this morning" in the comment box at the bottom and press Comment
    expect: The comment shows up in the conversation
  - do: Close the issue
    expect:
      - The badge changes to Closed
      - A Reopen button is available
