name: File an issue with only a title
url: /tracker/
setup:
  - do: login as tomas / paper-lantern-3
    expect: {text: "Hello, tomas"}
steps:
  - goto: /tracker/issue?@template=item
    expect: {role: button, name: Submit New Entry, enabled: true}
  - Title = Footer typo ${uid}
  - do: Submit New Entry
    expect: no error message is shown
