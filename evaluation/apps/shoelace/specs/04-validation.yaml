name: The form turns away an oversized boat with no owner
url: /
steps:
  - Open the form for registering a boat
  - do: Fill in Boat name with Leviathan and Length in metres with 22, then press Save boat
    expect:
      - text: Say who owns the boat
      - text: Berths take boats of 3 to 18 metres
      - no_text: Give the boat a name
      - {label: Boat name, value: Leviathan}
  - do: Press Cancel
    expect:
      - The dialog is closed
      - Leviathan is not in the table
