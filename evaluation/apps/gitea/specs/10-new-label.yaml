name: Add a label to a repository
url: /
vars: {password: slow-morning-tide-4}
setup:
  - do: Log in as ines / ${password}
  - goto: /harbour/sandbox/labels
steps:
  - do: Click the New Label button
    expect: A dialog pops up with Name, Description and Color fields
  - do: "Fill in Name: deck-${uid}, Color: #2a9d8f, Description: Upper deck work ${uid}"
  - do: Save
    expect:
      - The dialog closes
      - deck-${uid} is listed with the description "Upper deck work ${uid}"
