name: Agents in alphabetical order
url: /
setup:
  - do: Log in with username "dana" and password "tulip-lantern"
    expect: {text: Dana Whitlock}
steps:
  - do: When I open "Agents" from the menu
    expect: {url: "#/agents"}
  - do: And I click the "Name" column header
    expect:
      - Then "Lena Okafor" is in the first row
      - And "Tomas Brandt" appears before "Tomas Berg"
