name: Reading about water and fires
url: /
steps:
  - do: Go to the Rules tab
    expect: The page shows "Hoses may be used before 9 am"
  - do: Expand Bonfires
    expect:
      - text: Fires are permitted from November to March
      - text: Hoses may be used before 9 am
