name: Where the Otter vans are kept
url: /
steps:
  - expect: {text: Total 13 vehicles}
  - do: Search for otter
    expect:
      - {css: tbody tr, count: 2}
      - The Depot of Otter is Bristol
