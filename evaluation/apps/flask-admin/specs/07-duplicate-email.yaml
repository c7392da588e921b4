name: Two employees cannot share an address
url: /admin/employee/new/
steps:
  - do: Fill in Name with Ines Prado ${uid} and Email with dev.raman@example.test, tick Remote, then Save
    expect:
      - The error "Already exists." is shown
      - {label: Name, value: "Ines Prado ${uid}"}
      - Remote is still checked
  - do: Change the Email to ines.${uid}@example.test and click "Save and Continue Editing"
    expect:
      - text: Record was successfully created
      - url: /employee/edit/
