name: A lost note
url: /
viewport: 400x200
steps:
  - do: Type lost into Title, then click Save note
    expect: {text: Saved lost}
    timeout: 1
