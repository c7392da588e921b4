name: power tools a to z
url: /
steps:
  - just show the Power category
  - do: sort them by tool name
    expect:
      - should be four of them in the table
      - Cordless drill comes before Circular saw
