name: Opening a van's form
url: /
steps:
  - do: filter Type = Van
    expect: {text: Total 5 vehicles}
  - do: click the edit icon
    expect: {role: dialog, visible: true}
