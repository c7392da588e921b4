name: Filtering and sorting together
url: /
steps:
  - do: Filter by site Hilltop
    expect:
      - Every row has Hilltop as its Site
      - no_text: Aisha Noor
  - do: Sort by Rent from lowest to highest
    expect:
      - The rents are in ascending order
      - {css: "#members tbody tr:first-child", contains: Femi Adeyemi}
  - do: Bring back all sites
    expect: {text: Showing 1 to 10 of 26 entries}
