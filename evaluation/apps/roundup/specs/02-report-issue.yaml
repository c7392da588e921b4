name: Report an issue
url: /tracker/
vars:
  title: Basket icon flickers ${uid}
setup:
  - do: Sign in with username "mira" and password "paper-lantern-3"
    expect: {text: "Hello, mira"}
steps:
  - do: Click "Create New" under Issues
    expect: {text: New Issue Editing}
  - Enter "${title}" in Title, select "wish" as the Priority and "tomas" for Assigned To
  - do: Type "Only happens on hover" in Change Note and press "Submit New Entry"
    expect:
      - title: ${title}
      - text: Only happens on hover
      - The Status is "unread"
      - Assigned To is "tomas"
