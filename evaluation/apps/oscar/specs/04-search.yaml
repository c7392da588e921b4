name: search finds both teapots
url: /catalogue/
steps:
  - do: look for teapot
    expect:
      - we get 2 results
      - the glass one and the cast iron one are both there
      - no sign of the Copper Strainer
  - do: go into the glass one
    expect: it costs £24.50 and is in stock
