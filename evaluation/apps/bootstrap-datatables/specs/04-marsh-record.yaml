name: Opening a record from a search
url: /
steps:
  - do: Enter Marsh in the Search field
    expect: 2 rows are shown
  - do: Click Actions in the Marsh row and choose Edit
    expect: {text: Edit member}
