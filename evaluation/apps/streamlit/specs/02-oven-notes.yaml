name: Baking guidance
url: /
steps:
  - do: Click "Dough calculator" in the sidebar
    timeout: 15
    expect: {role: heading, name: Dough calculator, visible: true}
  - do: Open the Schedule tab
    expect:
      - text: bake for 40 minutes
      - text: Preheat the deck to 245 degrees
