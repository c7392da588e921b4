name: The table of contents toggle
url: /doku.php
steps:
  - do: Follow the link Sourdough loaf
    expect: The Table of Contents lists Ingredients, Method and Storage
  - do: Click the "Table of Contents" heading
    expect: {role: link, name: Storage, visible: true}
