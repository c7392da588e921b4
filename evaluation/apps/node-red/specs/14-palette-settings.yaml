name: List the installed node modules
url: /
steps:
  - do: Open the main menu and click Settings
    expect:
      - User Settings opens
      - Show grid is ticked and Grid size is 20
  - do: Click the Palette tab on the left of the settings panel
    expect: The module node-red is listed
