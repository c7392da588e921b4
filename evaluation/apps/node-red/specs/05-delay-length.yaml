name: The soak delay
url: /
steps:
  - do: Go to the Irrigation flow
    expect: Let it soak is on the canvas
  - do: Open the Let it soak node by double-clicking it
    expect:
      - Edit delay node panel is open
      - The delay is 5 minutes
  - do: Cancel
    expect: The panel closes
