name: Search the devices and view one
url: /admin/
steps:
  - do: Click Devices in the top menu
    expect: {title: Devices}
  - do: Search for "Pico"
    expect:
      - The table has 6 rows
      - no_text: Kestrel 1
  - do: Click the View Record icon in the Pico 4 row
    expect:
      - url: /device/details/
      - The Owner is Clara Hubert
      - text: Stored in cabinet 14
