name: Accounts can list the largest debts first
url: /
steps:
  - do: Click the Balance column heading
    expect: The first row has a balance of £0.00
  - do: Click the Balance column heading a second time
    expect:
      - {css: "tbody tr:first-child", contains: Blue Heron II}
      - Whimbrel is listed above Gannet
