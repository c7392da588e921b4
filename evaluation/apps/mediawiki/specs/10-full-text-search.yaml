name: Full text search
url: /index.php
steps:
  - do: search for The Rock
    expect: Gannet Rock Light opens, with the note Redirected from The Rock
  - do: search for granite
    expect:
      - Selkie Head Light is in the results
      - 3 results in total
