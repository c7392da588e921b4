name: Correct a volunteer's hours
url: /admin/
setup:
  - do: Log in as warden with password muddy-paws-31
    expect: {text: Logout}
steps:
  - do: Go to Volunteers and add a volunteer named Noor Aziz ${uid} with email noor@example.test and 4 hours
    expect: {text: "Noor Aziz ${uid}"}
  - do: Edit Noor Aziz ${uid}
    expect: The Hours field has the value 4
  - do: Bump the hours up to 14 and save
    expect:
      - url: /volunteer/list
      - Noor Aziz ${uid} has 14 in the hours column
