name: One rule at a time
url: /
steps:
  - do: Click the Rules tab
    expect:
      - The Rules tab is selected
      - no_text: No cockerels
  - do: Open up the bit about livestock
    expect:
      - text: Up to six hens may be kept
      - The text "Hoses may be used" is hidden
  - do: Collapse Livestock
    expect: {no_text: No cockerels}
