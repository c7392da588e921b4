name: Resolve an issue
url: /tracker/
setup:
  - do: Log in as tomas with password paper-lantern-3
    expect: {text: "Hello, tomas"}
  - goto: /tracker/issue?@template=item
  - do: Set Title to Stale cache ${uid} and Priority to wish, then click Submit New Entry
    expect: {title: "Stale cache ${uid}"}
steps:
  - Change the Status to resolved and write "Cleared on every deploy now" as the Change Note
  - do: Submit the changes
    expect:
      - text: edited ok
      - The History table contains "unread -> resolved"
  - do: Click Show All
    expect: Stale cache ${uid} is not in the list
