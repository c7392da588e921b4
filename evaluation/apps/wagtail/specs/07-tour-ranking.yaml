name: Guides ranked by tours
url: /admin/
setup:
  - do: login curator / brass-compass-9
    expect: {title: Dashboard}
steps:
  - open Guides
  - do: click the Tours column header
    expect: {url: ordering=tours}
  - do: click Tours again to sort descending
    expect:
      - {css: "table.listing tbody tr:first-child", contains: Benoit Caron}
      - Daniel Frost is above Gethin Pryce
