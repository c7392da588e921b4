name: Existing annotations are shown
url: /projects
vars: {password: spoke-and-chain-8}
setup:
  - do: Log in as marit@example.test with password ${password}
steps:
  - do: Open Rider reviews
    expect: 4 tasks listed
  - do: Click task "Heavy bikes and empty docks"
    expect: Editor opens, Negative ticked
  - do: Click "It gets me to work" in the list on the left
    expect: Negative ticked
