name: library called it off
url: /
steps:
  - do: get rid of the Mossbank one and say yes when it asks
    expect:
      - Mossbank Library is gone
      - we're down to 11 bookings
