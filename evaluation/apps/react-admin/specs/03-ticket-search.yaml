name: Find a ticket and open it
url: /
setup:
  - do: Sign in as dana with password tulip-lantern
    expect: {text: Dana Whitlock}
steps:
  - do: Search for "printer"
    expect:
      - The table has 3 rows
      - no_text: VPN drops every hour
  - do: Click Edit in the "Printer driver missing" row
    expect:
      - url: /tickets/6
      - {label: Hours, value: "13"}
      - The Agent field shows Priya Raman
      - The Save button is disabled
