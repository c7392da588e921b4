name: Export the current flow
url: /
steps:
  - do: When I choose Export from the main menu
    expect: Then the Export nodes dialog opens
  - do: When I select "current flow" and switch to the JSON tab
    expect: Then the JSON contains "Vent alert"
  - do: When I look through the rest of the JSON
    expect: Then it also contains "Pump log"
