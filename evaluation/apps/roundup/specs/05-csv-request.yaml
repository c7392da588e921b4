name: Read the CSV request
url: /tracker/
steps:
  - do: Enter "export" in the search box at the top and press Enter
    expect: {text: 1..2 out of 2}
  - do: Open the Export as CSV issue
    expect: {text: Messages}
