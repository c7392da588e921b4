name: Write a test case and confirm it
url: /cases/new/
vars: {password: quiet-reading-room-3}
setup:
  - do: Log in as owen with password ${password}
steps:
  - do: User enters a summary (e.g. Scan a card ${uid}) and selects P3 as the priority
  - do: User clicks Save
    expect:
      - The new test case is displayed with the summary entered
      - Status is PROPOSED and the author is owen
  - do: User opens the gears menu in the top bar and clicks Edit
    expect: The Summary field contains Scan a card ${uid}
  - do: User changes Status to CONFIRMED and saves
    expect: 'The details show "Status: CONFIRMED"'
