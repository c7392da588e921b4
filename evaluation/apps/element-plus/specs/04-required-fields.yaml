name: An empty course form
url: /
steps:
  - do: When I click New course and then Save
    expect:
      - Then I see the error "Title is required"
      - text: Choose a language
  - do: When I cancel the dialog
    expect:
      - no_text: Title is required
      - And the table still has 7 rows
