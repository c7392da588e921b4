name: Search plans by product and type
url: /plan/search/
vars: {password: quiet-reading-room-3}
setup:
  - do: Log in as nadia with password ${password}
steps:
  - do: Select Shelfmark in the Product dropdown and press Search
    expect:
      - Lending regression is listed
      - Kiosk acceptance is not listed
  - do: Select Smoke in the Type dropdown and press Search
    expect: The only result is "Catalog smoke"
