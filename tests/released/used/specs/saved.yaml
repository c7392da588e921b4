name: A note is saved
url: /
viewport: 400x200
steps:
  - do: Type tea into Title, then click Save note
    expect: [{text: Saved tea}, The Save note button is enabled]
    timeout: 1
