name: A quote is emailed to the selected client
url: /
steps:
  - do: Check the box next to Alder Street Dental
    expect: The table header shows "1 selected"
  - do: Open Bulk actions and click Email quote
    expect: {text: Quote sent}
