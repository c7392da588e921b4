base_url: http://app.test
timeout: 8
phrases:
  I note {text}:
    do:
      - fill: {label: Note, with: "{text}"}
      - click: {role: button, name: Save}
    expect: {text: "Kept {text}"}
