name: take a sold boat off the books
url: /
steps:
  - do: search for Holt
    expect: {text: Maren Holt}
  - do: she's sold her boat, so remove it using the row menu
    expect: {text: removed from the register}
