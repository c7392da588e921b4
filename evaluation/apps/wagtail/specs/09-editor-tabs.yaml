name: Tabs of the page editor
url: /admin/pages/7/edit/
setup:
  - do: Sign in as curator with password brass-compass-9
    expect: {title: Herring Girls}
steps:
  - do: Switch to the Promote tab
    expect:
      - The Slug field has the value herring-girls
      - text: For search engines
  - do: Switch back to the Content tab
    expect:
      - Intro is "The crews who followed the fleet"
      - text: For search engines
