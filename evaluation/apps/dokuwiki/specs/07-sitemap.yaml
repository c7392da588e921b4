name: Browse the sitemap
url: /doku.php
steps:
  - do: Given I open the Sitemap
    expect: {no_text: brioche}
  - do: When I expand "recipes"
    expect: Then I see brioche, rye and sourdough
  - do: When I click "rye"
    expect:
      - Then the heading is "Rye bread"
      - url: id=recipes:rye
