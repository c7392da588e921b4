name: Narrowing down by category and diet
url: /
steps:
  - do: When I select "Bread" from the Category dropdown
    timeout: 15
    expect:
      - Then "Products shown" is 3
      - text: Brioche
  - do: And I check "Vegan only"
    expect:
      - Then only "Rye loaf" and "Sourdough" are listed
      - {label: Vegan only, checked: true}
