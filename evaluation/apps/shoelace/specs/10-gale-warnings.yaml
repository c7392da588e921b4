name: Gale warnings by text message
url: /
steps:
  - do: I open the Settings tab
    expect: The Text message option is disabled
  - do: I turn on Send gale warnings and choose Text message
    expect:
      - The Send gale warnings switch is on
      - {role: radio, name: Text message, checked: true}
  - do: I untick Print tide times on receipts and save the settings
    expect:
      - text: Gale warnings go out by text
      - {label: Print tide times on receipts, checked: false}
