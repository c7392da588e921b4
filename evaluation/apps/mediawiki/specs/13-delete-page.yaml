name: An administrator deletes a page
url: /index.php
vars: {password: fresnel-lens-1823}
setup:
  - do: Log in as Warden with password ${password}
  - do: Search for "Scrap ${uid}" and click the red link "Scrap ${uid}"
  - do: Type "Test text" in the text area and click "Save page"
steps:
  - do: Admin hovers over "More" and clicks "Delete"
    expect: The delete form for "Scrap ${uid}" opens
  - do: Admin leaves the reason as it is and clicks the "Delete page" button
    allow_final: true
    expect:
      - "\"Action complete\" is shown"
      - A message confirms that "Scrap ${uid}" has been deleted
