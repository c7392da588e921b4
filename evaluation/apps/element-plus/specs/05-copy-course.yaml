name: Run a course again
url: /
steps:
  - do: Type Kanji into the search box
    expect: {text: Showing 1 of 7 courses}
  - do: Click Duplicate in the Reading Kanji row
    expect: {text: Reading Kanji}
