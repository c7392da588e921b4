name: Paging through the members
url: /
steps:
  - do: next page
    expect:
      - text: Showing 11 to 20 of 26 entries
      - Imogen Pike is first
  - do: last page
    expect:
      - 6 rows
      - no_text: Imogen Pike
  - do: show 25 entries per page, then go to page 2
    expect: {text: Showing 26 to 26 of 26 entries}
