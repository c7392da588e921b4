name: Open the brioche recipe for editing
url: /doku.php
steps:
  - do: Click Brioche
    expect: The page mentions six eggs
  - do: Click "Edit this page"
    expect: {text: Cold butter}
