name: Find a page and open it
url: /admin/
setup:
  - do: Log in as curator with password brass-compass-9
    expect: {title: Dashboard}
steps:
  - do: Type "herring" into the sidebar search and press Enter
    expect:
      - The Parent of Herring Girls is Exhibitions
      - Lighthouse Keepers is not in the results
  - do: Click Herring Girls
    expect:
      - title: "Editing Article page: Herring Girls"
      - The Content tab is selected
