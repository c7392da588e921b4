name: Unassigned issues
url: /tracker/
steps:
  - do: Click on "Show Unassigned"
    expect:
      - The list contains "Logo is blurry on tablets"
      - The list does not contain "Checkout times out on large baskets"
  - do: Open "Logo is blurry on tablets"
    expect:
      - url: issue4
      - Priority is bug
      - text: We only ship the small bitmap.
