name: Status of the lighthouse pages
url: /admin/
setup:
  - do: Sign in as curator with password brass-compass-9
    expect: {title: Dashboard}
steps:
  - do: Click Pages in the sidebar, then Home
    expect: {text: Exhibitions}
  - do: Click the arrow that explores the child pages of Exhibitions
    expect:
      - text: 4 pages
      - Lighthouse Keepers has the status Draft
