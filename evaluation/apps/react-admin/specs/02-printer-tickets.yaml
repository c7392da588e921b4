name: Hours spent on printers
url: /
setup:
  - do: Sign in as dana with password tulip-lantern
    expect: {text: Dana Whitlock}
steps:
  - do: Search for printer
    expect: {text: 1-3 of 3}
  - do: Sort by Subject
    expect:
      - The first row is "Label printer is offline"
      - The Hours column for "Printer driver missing" shows 3
