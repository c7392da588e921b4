name: Export the species to Excel
url: /
steps:
  - do: Open the species table
    expect: There is an Advanced export section
  - do: Click the Export Excel button
    expect: The species are exported as a spreadsheet
