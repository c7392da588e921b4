name: Filter the journal by tag
url: /
steps:
  - do: Given I open the Journal
  - do: 'When I enter "#porto" in the "Filter by tag, payee" field and hit Enter'
    expect:
      - Then I should see "Night train", "Fish supper" and "Four nights"
      - But I should not see "February rent"
