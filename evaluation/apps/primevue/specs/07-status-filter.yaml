name: Status filter follows a change of status
url: /
steps:
  - do: Select the Okafor Wedding row, then use Bulk actions > Put on hold
    expect: {text: Status changed}
  - do: Set the status filter to Confirmed
    expect:
      - no_text: Okafor Wedding
      - The paginator reads "Showing 1 to 5 of 6 bookings"
