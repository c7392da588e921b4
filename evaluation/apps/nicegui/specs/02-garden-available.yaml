name: Garden tools that can go out today
url: /
steps:
  - do: Choose Garden in the Category drop-down
    expect: Lawn aerator is listed
  - do: Turn on Available only
    expect:
      - Lawn aerator is no longer listed
      - The table shows 4 tools
