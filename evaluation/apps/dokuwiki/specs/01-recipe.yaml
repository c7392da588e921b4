name: Read a recipe and its backlinks
url: /doku.php
steps:
  - do: Click the "Sourdough loaf" link
    expect:
      - {role: heading, name: Ingredients, visible: true}
      - The Water row shows 720
      - The Method list has 5 items
  - do: Click Backlinks
    expect:
      - text: recipes:rye
      - text: handbook:suppliers
      - recipes:brioche is not listed
