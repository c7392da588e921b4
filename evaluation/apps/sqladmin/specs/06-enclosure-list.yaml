name: Another enclosure
url: /admin/
setup:
  - do: Log in as warden with password muddy-paws-31
    expect: {text: Logout}
steps:
  - do: Click Enclosures
    expect: Kennels has a capacity of 18
  - do: Click "New Enclosure"
    expect: {text: Capacity}
