name: Students pay a reduced membership
url: /
steps:
  - do: Open the Membership tab
    expect: {text: Yearly total}
  - do: Select the Student plan
    expect: The yearly total is less than $20.00
