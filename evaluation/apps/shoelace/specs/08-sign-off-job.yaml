name: Signing off a yard job lowers the open count
url: /
steps:
  - do: Go to the Yard jobs tab
    expect: {testid: open-jobs, equals: 3}
  - do: Click Sign off on the Engine service card
    expect:
      - The Engine service card says Finished
      - The Hull scrub card says Waiting
      - {testid: open-jobs, equals: 2}
      - {role: button, name: Reopen, count: 1}
