name: Look up the range of a light
url: /index.php
steps:
  - do: Open List of lighthouses from the Start here section
    expect: The table has the columns Name, First lit, Height (m), Range (nmi) and Status
  - do: Sort the table by Name
    expect:
      - Cape Morrow Light comes first
      - The range of Selkie Head Light is 22
  - do: Click Selkie Head Light
    expect: The article mentions a diaphone
