name: Two bookings are confirmed in one go
url: /
steps:
  - do: Tick the rows for Brindle Rowing Club and Mossbank Library
    expect: {text: 2 selected}
  - do: From the Bulk actions menu, choose Mark as confirmed
    expect:
      - A toast says "2 bookings updated"
      - Brindle Rowing Club has the status Confirmed
      - Mossbank Library has the status Confirmed
      - Booking B-204 still has the status Enquiry
