name: Courses by language
url: /
steps:
  - do: Select "German" in the Language dropdown
    expect: {text: Showing 1 of 7 courses}
  - do: Change Language to "Spanish"
    expect: 2 courses are listed
