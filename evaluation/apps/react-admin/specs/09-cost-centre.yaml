name: A ticket's cost centre
url: /
setup:
  - do: Sign in as dana with password tulip-lantern
    expect: {text: Dana Whitlock}
steps:
  - do: Search for "Laptop"
    expect: Only one ticket is listed
  - do: Click "Laptop will not charge"
    expect:
      - {label: Billable, checked: true}
      - text: CC-413
