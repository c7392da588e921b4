name: A skipped week can be brought back
url: /
steps:
  - do: I open my deliveries
    expect: The 25 May delivery is marked Skipped
  - do: I pick Reinstate from the menu on the 25 May row
    expect:
      - text: See you on 25 May
      - Exactly 5 rows have the status Scheduled
