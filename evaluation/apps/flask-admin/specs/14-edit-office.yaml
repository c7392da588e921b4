name: Change an office's desks
url: /admin/office/
setup:
  - do: Click Create, enter the Name "Annex ${uid}", the City "Lyon" and 6 Desks, and click Save
    expect: {text: Record was successfully created}
steps:
  - search Annex ${uid}
  - do: click the pencil on the Annex ${uid} row
    expect: {label: City, value: Lyon}
  - do: set Desks to 11, Save
    expect:
      - text: Record was successfully saved
      - Desks for Annex ${uid} is 11
