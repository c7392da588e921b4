name: Redirect an old address
url: /admin/
setup:
  - do: Sign in with username curator and password brass-compass-9
    expect: {title: Dashboard}
steps:
  - do: Go to Settings > Redirects
    expect: {role: link, name: Add redirect, visible: true}
  - do: Click Add redirect
    expect: The Permanent checkbox is checked
  - do: Enter /times-${uid} in "Redirect from", click "Choose a page", search for Opening, pick Opening Hours and click Create
    expect: A success message mentions /times-${uid}
  - goto: /times-${uid}
    expect:
      - url: /visit/opening-hours/
      - text: Open daily from 10 to 5
