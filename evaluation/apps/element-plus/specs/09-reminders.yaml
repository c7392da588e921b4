name: Remind students
url: /
steps:
  - do: Students tab
    expect: The Send reminder button is disabled
  - do: Tick Alma Reyes and Daniel Weiss
    expect: {role: button, name: Send reminder, enabled: true}
  - do: Send reminder
    expect: {text: "Reminders sent: 2"}
