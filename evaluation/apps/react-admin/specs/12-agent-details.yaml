name: Changing an agent's details
url: /
setup:
  - do: Sign in as dana with password tulip-lantern
    expect: {text: Dana Whitlock}
steps:
  - do: Go to Agents
    expect: There are 5 rows in the table
  - do: Open Priya Raman
    expect: {text: priya.raman@desk.test}
  - do: Click the "Edit profile" button
    expect: {text: Hardware}
