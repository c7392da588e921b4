name: Storage note of a monitor
url: /admin/
steps:
  - Open Devices
  - do: Go to page 2
    expect: Vista 5 is in the list
  - do: Edit Vista 5
    expect:
      - {label: Name, value: Vista 5}
      - text: Stored in cabinet 15
