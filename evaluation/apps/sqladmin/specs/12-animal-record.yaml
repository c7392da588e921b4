name: Look at a record
url: /admin/
setup:
  - do: Log in as warden with password muddy-paws-31
    expect: {text: Logout}
steps:
  - do: Click "Animals"
    expect: {text: Shadow}
  - do: Click View on Shadow's row
    expect: {url: /animal/details/}
