name: Archive a retired vessel
url: /index.php?route=/sql&db=ferries&table=vessels
vars: {password: slack-tide-42}
setup:
  - do: Log in as dba with password ${password}
steps:
  - do: User opens the Browse tab
    expect: Lady Morwen is listed with status retired
  - do: User clicks the Archive link in the Lady Morwen row
    expect: A confirmation dialog is displayed
