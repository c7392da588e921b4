name: Class sizes
url: /
steps:
  - do: Sort the table by Seats, ascending
    expect: The first row is Reading Kanji
  - do: Now the other way round, biggest classes on top
    expect:
      - {css: ".el-table__body tr:first-child", contains: Spanish Cinema}
      - Tapas and Talk comes before Spanish for Travel
