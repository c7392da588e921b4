name: Open and closed bugs
url: /bugs/search/
vars: {password: quiet-reading-room-3}
setup:
  - do: Given I have signed in as nadia with password ${password}
steps:
  - do: When I pick the product Shelfmark and click Search
    expect: Then 2 bugs are listed, both assigned to owen
  - do: When I switch the Open toggle to No and click Search
    expect:
      - Then I see "Fine is rounded down"
      - But I do not see "Branch filter forgets its choice"
