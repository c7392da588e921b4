name: Archive a project
url: /projects
vars: {password: spoke-and-chain-8}
setup:
  - do: Log in as marit@example.test with password ${password}
steps:
  - do: Open the Dock photos project and click Settings
    expect: General Settings are shown
  - do: Select Danger Zone in the left menu
    expect: The Reset Cache button is visible
  - do: Click the Archive Project button
    expect: A confirmation dialog appears
