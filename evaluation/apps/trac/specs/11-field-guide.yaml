name: Field guide source
url: /
steps:
  - do: Open FieldGuide
    expect: The page says "Inspect the mast every 14 days"
  - do: Click "Edit this page"
    expect:
      - text: Editing FieldGuide
      - text: The gate code is 4471
