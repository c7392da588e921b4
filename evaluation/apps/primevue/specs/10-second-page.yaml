name: Page two carries on where page one stops
url: /
steps:
  - do: Go to page 2 of the bookings
    expect:
      - text: Showing 6 to 10 of 12 bookings
      - {css: tbody tr, count: 5}
  - expect:
      - The Service of Quayside Choir is Buffet
      - The Quote of Lindqvist Anniversary is $1,404.00
