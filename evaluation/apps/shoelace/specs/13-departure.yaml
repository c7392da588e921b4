name: A departure is recorded only once confirmed
url: /
steps:
  - do: In the Samphire row, open Actions and click Record departure
    expect: {text: "Has Samphire left the marina?"}
  - do: Answer Not yet
    expect: Samphire is still in the table
  - do: In the Samphire row, open Actions and click Record departure
    expect: {role: button, name: Free the berth, visible: true}
  - do: Click Free the berth
    allow_final: true
    expect:
      - no_text: Samphire
      - {testid: summary, contains: 6 of 6}
