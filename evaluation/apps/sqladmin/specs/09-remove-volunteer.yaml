name: A volunteer leaves
url: /admin/
setup:
  - do: Log in as warden with password muddy-paws-31
    expect: {text: Logout}
  - goto: /admin/volunteer/create
  - do: Set Name to Ivo Lang ${uid} and Email to ivo@example.test, then click Save
    expect: {text: "Ivo Lang ${uid}"}
steps:
  - do: Click Delete in the row of Ivo Lang ${uid}
    allow_final: true
    expect: A dialog says "Please confirm"
  - do: Click Delete in the dialog
    allow_final: true
    expect:
      - Ivo Lang ${uid} is no longer in the table
      - {no_text: Please confirm}
