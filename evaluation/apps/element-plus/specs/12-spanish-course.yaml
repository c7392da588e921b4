name: Open a course for editing
url: /
steps:
  - do: Search for "Spanish"
    expect: {text: Showing 2 of 7 courses}
  - do: Click Edit on the Spanish course
    expect: {text: Edit course}
