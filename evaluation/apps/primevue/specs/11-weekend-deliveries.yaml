name: Weekend deliveries can be offered for a surcharge
url: /
steps:
  - do: Open the Kitchen settings tab
    expect:
      - {label: Weekend surcharge, enabled: false}
      - Print allergen labels is checked
  - do: Turn on Weekend deliveries
    expect: The Weekend surcharge field is enabled
  - do: Set the weekend surcharge to 65, tick Donate leftovers and click Save settings
    expect:
      - text: Weekends cost $65.00 extra
      - {role: switch, name: Weekend deliveries, checked: true}
      - {label: Donate leftovers, checked: true}
