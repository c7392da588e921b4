name: Register a monitor
url: /admin/device/
vars:
  device: Panorama ${uid}
steps:
  - do: Open the Create tab
    expect: {role: button, name: Save and Add Another, visible: true}
  - Enter "${device}" as the Name and 349.90 as the Cost, choose Monitor for Kind and Dev Raman for Owner
  - do: Press Save
    expect: {text: Record was successfully created}
  - do: Search for ${device}
    expect:
      - The row for ${device} shows Monitor, 349.90 and Dev Raman
      - {css: .model-list tbody tr, count: 1}
