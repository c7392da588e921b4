name: Filter the list by group
url: /
steps:
  - do: User clicks the "Suppliers" tab above the list
    expect:
      - Tyre prices, Chain prices and Brake parts are displayed
      - Roadworks is not displayed
  - do: User switches to the "Council" tab
    expect: Only Roadworks and Permit fees are listed
