name: Raising a ticket
vars:
  subject: Keyboard sticks ${uid}
url: /
setup:
  - do: Sign in as dana with password tulip-lantern
    expect: {text: Dana Whitlock}
steps:
  - do: I click Create, type 2 into Hours and press Save
    expect: {text: Required}
  - do: I fill in Subject with "${subject}", pick Tomas Brandt as the Agent and choose High for Priority
    expect: {label: High, checked: true}
  - do: I set Due to 2031-04-18 and save
    expect: I see the message "Element created"
  - do: I search for ${uid}
    expect:
      - {css: tbody tr, count: 1}
      - The row for "${subject}" shows Tomas Brandt, High and 4/18/2031
