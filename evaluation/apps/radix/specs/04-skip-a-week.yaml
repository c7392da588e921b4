name: Skipping one delivery leaves the others alone
url: /
setup:
  - do: Open the Deliveries tab
    expect: {text: Star of the week}
steps:
  - do: In the 18 May row, open the options menu and choose Skip this week
    expect:
      - text: We won't deliver on 18 May
      - The status of the 18 May delivery is Skipped
      - The 11 May row still shows Scheduled
