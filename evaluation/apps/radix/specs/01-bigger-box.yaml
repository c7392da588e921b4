name: A large box with fruit is repriced on saving
url: /
steps:
  - expect: The Save changes button is disabled
  - do: Choose the Large box size and switch on the fruit bag
    expect:
      - {role: switch, name: Add a fruit bag, checked: true}
      - The Save changes button is enabled
  - do: Click Save changes
    expect:
      - text: Your box has been updated
      - The weekly price is £28.75
