name: Change the settings
url: /
steps:
  - I switch to Settings
  - do: I turn on Waiting list, untick Saturday and tick Sunday
    expect:
      - The Waiting list switch is on
      - {label: Sunday, checked: true}
      - Saturday is not checked
  - do: I set the contact email to desk-${uid}@example.test and press Save settings
    expect:
      - A "Settings saved" message appears
      - {label: Contact email, value: "desk-${uid}@example.test"}
