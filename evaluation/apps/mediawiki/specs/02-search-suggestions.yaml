name: Search box suggests pages
url: /index.php
steps:
  - do: User types "Gannet" in the search box
    expect: Suggestions "Gannet Point Light" and "Gannet Rock Light" appear under the box
  - do: User selects "Gannet Point Light" from the suggestions
    expect: User is taken to the "Gannet Point Light" article
  - do: User clicks the "Retired lights" category at the bottom of the article
    expect:
      - The category lists "Gannet Point Light" and "Old Harbour Light"
      - "\"Gannet Rock Light\" is not listed"
