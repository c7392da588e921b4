name: Put a comment on the canvas
url: /
steps:
  - do: Drag a comment node from the palette onto an empty part of the canvas
    expect: The Deploy button becomes active
  - do: Double-click the new comment node on the canvas
    expect: Edit comment node is shown
  - do: Fill in the name (e.g. Check the hinges) and click Done
    expect: The canvas shows Check the hinges
