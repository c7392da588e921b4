name: Report a bug, comment and close it
url: /
vars: {password: quiet-reading-room-3}
setup:
  - do: Log in as owen with password ${password}
steps:
  - do: Testing -> New Bug
    expect: The description is prefilled with "Steps to Reproduce"
  - do: Enter Printer jams ${uid} as Summary and click Save
    expect:
      - Bug page opens with Printer jams ${uid} in the heading
      - Reporter is owen
  - do: Write "Happens with thick paper" in the comment editor at the bottom and click Save
    expect: The comment "Happens with thick paper" is added
  - do: Click Close
    expect: A Reopen button is now available
