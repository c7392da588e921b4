name: Cats only
url: /admin/
setup:
  - do: Log in as warden with password muddy-paws-31
    expect: {text: Logout}
steps:
  - do: When I open the Animals list
    expect: {text: Showing 1 to 10 of 13 items}
  - do: When I filter by the species Cat
    expect:
      - Then Miso is listed
      - And the table shows 5 animals
