name: Changing a member's rent
url: /
steps:
  - do: Open the Actions menu for Dev Patel and click Edit
    expect:
      - {label: Full name, value: Dev Patel}
      - Old Quarry is selected in Site
  - do: Set the yearly rent to 5 and save
    expect: {text: Rent must be at least £10}
  - do: Set the yearly rent to 70 and save
    expect:
      - The dialog is no longer visible
      - Dev Patel's rent is £70.00
