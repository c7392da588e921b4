name: Dogs due at the vet
url: /admin/
setup:
  - do: Log in as warden with password muddy-paws-31
    expect: {text: Logout}
steps:
  - do: Bring up the animals and narrow them down to just the dogs
    expect: {text: Showing 1 to 6 of 6 items}
  - do: Of those, I only want the ones that aren't vaccinated
    expect:
      - Only Juno and Otto are left
      - no_text: Waffles
