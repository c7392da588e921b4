name: Pages that mention the starter
url: /doku.php
steps:
  - do: search for starter
    expect:
      - text: Fulltext results
      - 4 results are listed
  - do: search for caraway
    expect: results include rye
