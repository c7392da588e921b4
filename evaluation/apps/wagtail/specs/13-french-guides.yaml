name: How many guides can do a tour in French
url: /admin/
setup:
  - do: Get in as curator using brass-compass-9
    expect: {title: Dashboard}
steps:
  - Pop over to the guides
  - do: Narrow things down to the French speakers
    expect:
      - text: Elise Marchand
      - That leaves three guides
