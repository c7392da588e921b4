name: Searching by surname
url: /
steps:
  - do: Search for Pike
    expect:
      - The table shows 3 members
      - The Rent for Imogen Pike is £93.00
      - text: filtered from 26 total entries
  - do: Clear the search box
    expect: {text: Showing 1 to 10 of 26 entries}
