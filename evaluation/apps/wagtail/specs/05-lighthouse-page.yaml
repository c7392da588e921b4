name: Open the lighthouse article
url: /admin/
setup:
  - do: Sign in as curator with password brass-compass-9
    expect: {title: Dashboard}
steps:
  - do: Search all pages for lighthouse
    expect: {text: Lighthouse Keepers}
  - do: Open the Lighthouse page
    expect: {title: Editing Article page}
