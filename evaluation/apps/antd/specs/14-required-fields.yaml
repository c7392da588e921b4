name: Required fields of a vehicle
url: /
steps:
  - do: Click Add vehicle, then click Save without filling anything in
    expect:
      - The error "Give the vehicle a name" is displayed
      - text: Choose a depot
  - do: Type Vole in the Name field
    expect: {no_text: Give the vehicle a name}
  - do: Cancel the dialog
    expect:
      - The dialog is closed
      - text: Total 13 vehicles
      - The Invoices tab is disabled
