name: Create a test plan
url: /
vars: {password: quiet-reading-room-3}
setup:
  - do: Given I am logged in as owen with password ${password}
steps:
  - do: When I choose "New Test Plan" from the "Testing" menu
  - do: And I fill in "Name" with "Card reader ${uid}"
  - do: And I select version "1.0" and type "Integration"
  - do: And I write "Covers both readers" in the test plan document and press "Save"
    expect:
      - Then the title contains "Card reader ${uid}"
      - And the Plan Type is "Integration"
      - And I see "Covers both readers"
