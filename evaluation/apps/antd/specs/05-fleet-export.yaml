name: Exporting search results
url: /
steps:
  - do: I type "Bison" into the search box and hit Enter
    expect: I see one row in the table
  - do: I click the Export button
    expect: {text: Bison}
