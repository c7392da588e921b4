name: Updating the driving policy
url: /
steps:
  - do: Given I am on the "Driving policy" tab
    expect: {text: 60 mph}
  - do: When I move the "Speed limit" slider to 70 and turn on "Night driving"
    expect: {role: switch, name: Night driving, checked: true}
  - And I check "SMS" and add "Wales" to Regions
  - do: And I click "Save policy"
    expect:
      - Then a "Policy saved" message appears
      - And Top speed is 70 mph
      - text: England, Wales
      - text: Email, SMS
