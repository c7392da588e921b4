name: Start a wiki page
url: /wiki/Visit${uid}
steps:
  - do: When I press "Create this page"
    expect: Then the heading says "Editing Visit${uid}"
  - do: When I type "Ladder stored in shed ${uid}" into the editor and press "Submit changes"
    expect:
      - Then the page shows "Ladder stored in shed ${uid}"
      - {role: button, name: Edit this page, visible: true}
      - no_text: does not exist
