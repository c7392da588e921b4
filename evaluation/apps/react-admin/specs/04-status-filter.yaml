name: Filtering by status and priority
url: /
setup:
  - do: Log in with username "dana" and password "tulip-lantern"
    expect: {text: Dana Whitlock}
steps:
  - do: When I filter the tickets by status "Open"
    expect:
      - text: 1-8 of 8
      - Then every row has the status "Open"
  - do: When I click "Add filter" and choose "Priority"
    expect: {role: combobox, name: Priority, visible: true}
  - do: And I select "High" in the Priority dropdown
    expect:
      - Then 2 tickets are listed
      - And "Monitor flickers" is not in the table
