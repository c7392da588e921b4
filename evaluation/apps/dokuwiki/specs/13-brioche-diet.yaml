name: Dietary note on the brioche
url: /doku.php?id=handbook:suppliers
steps:
  - do: Click the Details link in the Dairy section
    expect: {title: "recipes:brioche"}
  - expect:
      - text: Bake at 180 degrees
      - The page says that the recipe is vegan
