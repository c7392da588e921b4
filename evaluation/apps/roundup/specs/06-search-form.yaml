name: Find resolved issues with the search form
url: /tracker/
steps:
  - do: When I follow the "Search" link in the sidebar
    expect: {title: Issue searching}
  - do: And I fill in "Title" with "Invoice" and select "resolved" from "Status"
  - do: And I press the "Search" button below the form
    expect:
      - Then I should see "Invoice numbers skip a value"
      - But I should not see "Invoice email is sent twice"
      - text: 1..1 out of 1
