name: Retiring a car
url: /
steps:
  - do: Flip over to the second page
    expect: {text: Lynx}
  - do: Get rid of Lynx and say yes when asked
    allow_final: true
    expect:
      - text: Lynx removed from the fleet
      - Lynx has gone from the table
      - text: Total 12 vehicles
