name: Register pagination
url: /
steps:
  - expect:
      - text: 1-5 of 13
      - {role: button, name: Previous page, enabled: false}
  - do: Go to the next page
    expect:
      - text: 6-10 of 13
      - Osprey is in the table
      - no_text: Sea Holly
  - do: Change items per page to 25
    expect:
      - {css: tbody tr, count: 13}
      - The Next page button is disabled
