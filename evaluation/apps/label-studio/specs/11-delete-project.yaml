name: Delete a project
url: /projects
vars: {password: spoke-and-chain-8}
setup:
  - do: Log in as marit@example.test with password ${password}
  - do: Click Create, set Project Name to Scrap ${uid} and click Save
steps:
  - do: Open Settings > Danger Zone
    expect: Danger Zone page is shown
  - do: Click Delete Project
    allow_final: true
    expect:
      - A dialog warns that you are about to delete the project Scrap ${uid}
      - The Delete Project button in the dialog is disabled
  - do: Type delete in the confirmation field and click Delete Project in the dialog
    allow_final: true
    expect:
      - Redirected to the Projects page
      - Scrap ${uid} is not listed
