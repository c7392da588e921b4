name: Comment on the dark theme request
url: /tracker/
steps:
  - do: Type 5 in the box next to "Show issue:" and click that button
    expect: {text: Several customers have asked}
  - do: Write "Me too" in the Change Note and click Submit Changes
    expect: The Status is deferred
