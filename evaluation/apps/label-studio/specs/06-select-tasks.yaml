name: Bulk actions for selected tasks
url: /projects
vars: {password: spoke-and-chain-8}
setup:
  - do: Log in as marit@example.test with password ${password}
steps:
  - do: Go into the Support tickets project
    expect: The Actions button is greyed out since nothing is selected yet
  - do: Tick the checkboxes of the first two tasks
    expect: The Label All Tasks button now reads "Label 2 Tasks"
  - do: Open the "2 Tasks" dropdown at the left of the toolbar
    expect: You should see Delete Tasks and Delete Annotations among the options
