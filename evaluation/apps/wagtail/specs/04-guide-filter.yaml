name: Filter guides by language
url: /admin/
setup:
  - do: Given I am signed in as "curator" with password "brass-compass-9"
    expect: {title: Dashboard}
steps:
  - do: When I click "Guides" in the sidebar
    expect: Then I see "Benoit Caron"
  - do: When I filter by the language "Welsh"
    expect:
      - Then the table has 3 rows
      - And "Gethin Pryce" is listed
      - no_text: Benoit Caron
