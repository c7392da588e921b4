name: Notification settings can be changed
url: /
steps:
  - do: Open Settings
    expect:
      - {label: Text gale warnings to owners, checked: false}
      - Remind after is set to 14 days
  - do: Switch gale warnings on and overdue reminders off
    expect:
      - {label: Text gale warnings to owners, checked: true}
      - The Email overdue reminders switch is off
      - The Remind after drop-down is disabled
  - do: Save the settings
    expect:
      - A "Settings saved" message appears
      - Accept visiting boats is still on
