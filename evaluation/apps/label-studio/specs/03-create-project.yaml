name: Create an empty project
url: /projects
vars: {password: spoke-and-chain-8}
setup:
  - do: Log in as marit@example.test with password ${password}
steps:
  - do: Click the Create button.
    expect: The Create Project dialog opens.
  - do: Replace the project name with Helmet survey ${uid} and enter "Answers from the May survey" in Description.
  - do: Click Save.
    expect:
      - The new project opens and its name is in the breadcrumb.
      - The text "Import data to get your project started" is shown.
  - do: Go to Settings.
    expect: Project Name is Helmet survey ${uid} and Description is "Answers from the May survey".
