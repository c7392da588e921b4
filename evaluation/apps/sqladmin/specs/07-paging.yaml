name: Pages of animals
url: /admin/
setup:
  - do: Log in as warden with password muddy-paws-31
    expect: {text: Logout}
steps:
  - Animals
  - do: Next page
    expect:
      - text: Showing 11 to 13 of 13 items
      - Otto is listed
      - Biscuit is not listed
  - do: Back to page 1, then switch "10 / Page" to "25 / Page"
    expect: {css: tbody tr, count: 13}
