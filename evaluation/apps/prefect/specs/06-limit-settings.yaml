name: Settings of a concurrency limit
url: /
steps:
  - do: Open Concurrency from the side menu and search for supplier
    expect: supplier-api has a Limit of 2
  - do: Open the row's menu and click Edit
    expect:
      - The dialog is titled "Update supplier-api"
      - The Active toggle is switched on
