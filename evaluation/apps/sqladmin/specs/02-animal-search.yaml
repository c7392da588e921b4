name: Find an animal by name
url: /admin/
setup:
  - do: Log in as warden with password muddy-paws-31
    expect: {text: Logout}
steps:
  - Go to Animals
  - do: Search for "pepper"
    expect:
      - The table has 2 rows
      - no_text: Biscuit
  - do: Click View in the Peppercorn row
    expect:
      - url: /animal/details/6
      - The species is Rabbit
