name: Import refuses text that is not a flow
url: /
steps:
  - do: Menu (three lines, top right) > Import
    expect:
      - Import nodes dialog is displayed
      - The Import button is disabled
  - do: Type "not a flow" into the text area
    expect:
      - An error saying it is not valid JSON appears
      - The Import button stays disabled
  - do: Click Cancel
    expect: The dialog is closed
