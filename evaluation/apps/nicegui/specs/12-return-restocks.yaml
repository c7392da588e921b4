name: returned stuff goes back on the shelf
url: /
steps:
  - head over to Loans
  - do: Farida brought her tile cutter back, so return it
    expect:
      - Farida Osman is gone from the page
      - two loans are still open
  - do: back in the catalogue, look up "tile"
    expect: Tile cutter has 1 in stock
