name: Eddie looks at the user list
url: /admin/
steps:
  - do: Sign in as eddie with password brass-compass-9
    expect: The page shows Eddie Marsh
  - do: Open Settings and click Users
    expect: {text: Eddie Marsh}
