name: Narrow by a facet and remove the filter
url: /parks/trees?_facet=district
steps:
  - do: When I click Harbour in the district facet
    expect:
      - Then the heading shows 14 rows
      - And every row in the table has the district Harbour
  - do: When I click the ✖ next to Harbour in the facet
    expect: Then the heading is back to 46 rows
