name: Delete a device
url: /admin/device/new/
setup:
  - do: Enter Scrap ${uid} in Name and 300 in Cost, and click Save
    expect: {text: Record was successfully created}
steps:
  - do: Search for "Scrap ${uid}"
    expect: {text: List (1)}
  - do: Tick its checkbox, choose Delete under "With selected" and accept the confirmation
    allow_final: true
    expect:
      - A message says "Record was successfully deleted."
      - text: There are no items in the table
