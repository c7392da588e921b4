name: From a supplier to a recipe
url: /doku.php
steps:
  - do: Open Suppliers
    expect: {text: Weir Mill}
  - do: Click Details
    expect: {url: recipes}
