name: TC-204 Boat form rejects invalid input
url: /
steps:
  - Click the "Add boat" button.
  - do: Click "Save" without completing any field.
    expect:
      - text: Boat name is required
      - text: Owner is required
      - text: Pontoon is required
  - do: Type "Osprey" into "Boat name" and "22" into "Length". Click "Save".
    expect:
      - The error "That name is already on the register" is displayed.
      - The error "Length must be between 4 and 18 metres" is displayed.
      - {label: Boat name, value: Osprey}
  - do: Click "Cancel".
    expect: {text: 1-5 of 13}
