name: Correcting the hours on a ticket
url: /
setup:
  - do: Sign in as dana with password tulip-lantern
    expect: {text: Dana Whitlock}
steps:
  - do: Open the VPN drops every hour ticket, set Hours to -1 and save
    expect: An error says "Must be at least 0"
  - do: Make that 14 instead, mark it as billable and save again
    expect:
      - text: Element updated
      - VPN drops every hour has 14 hours
  - do: Open it again
    expect:
      - {label: Billable, checked: true}
      - {label: Hours, value: "14"}
