name: From a report to a ticket
url: /
steps:
  - do: Go to View Tickets and open the report "{1} Active Tickets"
    expect: {url: /report/1}
  - do: Open the Battery ticket
    expect: {text: Noted during the weekly station check}
