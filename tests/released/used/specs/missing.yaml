name: A note is archived
url: /
viewport: 400x200
steps:
  - do: Click Archive
    expect: {text: Archived}
    timeout: 1
