name: Full-text search of inspections
url: /parks/inspections
steps:
  - do: Given I am on the inspections page
  - do: When I search for "fungus"
    expect:
      - Then I see "Bracket fungus at the base" and "Honey fungus suspected"
      - And I do not see "Wasp nest removed"
      - And the search box still contains "fungus"
