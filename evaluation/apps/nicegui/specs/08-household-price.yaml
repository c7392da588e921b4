name: Household plan with extras is priced correctly
url: /
steps:
  - do: Switch to Membership
    expect:
      - {role: radio, name: Basic, checked: true}
      - text: "Yearly total: $20.00"
  - do: Select the Household plan and set Extra cards to 2
    expect: The yearly total is $43.00
  - do: Tick Damage cover
    expect:
      - Damage cover is checked
      - text: "Yearly total: $55.00"
