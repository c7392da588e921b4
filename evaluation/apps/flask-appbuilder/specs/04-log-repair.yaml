name: A teacher's damage report can be logged
url: /login/
setup:
  - do: Sign in as nora with the password rosin-and-reeds
    expect: {text: Nora Quist}
steps:
  - do: Go to Repairs in the Workshop menu and add a new record
    expect: {text: Add Repair}
  - do: Enter "Dented slide ${uid}" as the summary, choose Trombone as the instrument, set the cost to 85 and save
    expect:
      - text: Added Row
      - The row for "Dented slide ${uid}" has Trombone under Instrument and 85 under Cost
  - do: Show the record "Dented slide ${uid}"
    expect:
      - url: /repairs/show/
      - Instrument is Trombone
      - Finished is False
