name: The theme choice is remembered
url: /
steps:
  - do: Open Settings at the bottom of the sidebar
    expect: Under Theme, System is selected
  - do: Pick Dark
  - do: Refresh the browser
    expect:
      - The Dark option is still selected
      - System is no longer selected
