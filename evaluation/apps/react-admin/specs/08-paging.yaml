name: Paging and sorting tickets
url: /
setup:
  - do: Sign in as dana with password tulip-lantern
    expect: {text: Dana Whitlock}
steps:
  - do: next page
    expect:
      - text: 11-20 of 23
      - first row is Badge reader offline
  - do: rows per page 25
    expect: {css: tbody tr, count: 23}
  - do: sort by Hours, descending
    expect:
      - Hours column is sorted descending
      - {css: "tbody tr:first-child", contains: Switch in room 4 is dead}
