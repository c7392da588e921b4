name: Extras - aisle filter combined with vegan filter
url: /
steps:
  - Open the Extras tab
  - do: Select "Bakery" in the Aisle dropdown
    expect:
      - text: Cheddar scones
      - no_text: Heather honey
  - do: Tick "Vegan only"
    expect:
      - Seeded rye loaf and Olive focaccia are listed
      - Cheddar scones is not listed
      - {role: button, name: Add to box, count: 2}
