name: Leafing through the register
url: /admin/device/
steps:
  - do: Flip forward a page
    expect:
      - url: page=1
      - The list now starts with Vista 2 and ends with Pico 3
  - do: Head back to where the list begins
    expect:
      - Ten devices are on show
      - no_text: Pico 3
