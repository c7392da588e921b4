name: check the details of Maren's boat
url: /
steps:
  - do: search for Maren
    expect: {text: Maren Holt}
  - do: bring up Edit details for her boat
    expect: {label: Owner, value: Maren Holt}
