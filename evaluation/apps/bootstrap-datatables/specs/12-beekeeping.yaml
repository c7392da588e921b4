name: The rules on bees
url: /
steps:
  - do: I open Rules
    expect: {role: button, name: Livestock, visible: true}
  - do: I expand the Beekeeping section
    expect: I can see "may be kept"
