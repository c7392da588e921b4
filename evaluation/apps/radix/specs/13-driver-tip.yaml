name: Driver tip is included in the weekly price
url: /
steps:
  - do: Move the Driver tip slider to 2
    expect:
      - text: "Driver tip: £2.00"
      - Weekly price still reads £19.00
  - do: Save the changes
    expect:
      - {role: status, contains: updated}
      - Weekly price reads £21.00
