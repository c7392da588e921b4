name: Members on each site
url: /
steps:
  - do: Choose "Riverside" from the "Filter by site" menu
    expect: {text: Showing 1 to 9 of 9 entries}
  - do: Choose "Old Quarry" from the "Filter by site" menu
    expect:
      - Bea Fontaine is listed
      - There are 9 rows in the table
