name: The note is shared
url: /
viewport: 400x200
steps:
  - do: Type tea into Title, then click Save note
    expect: {text: Shared with Ada}
    timeout: 1
