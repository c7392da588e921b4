name: Search finds a client from a later page
url: /
steps:
  - do: Type "quayside" into the search box
    expect:
      - text: Showing 1 to 1 of 1 bookings
      - The Quayside Choir row has 54 in the Guests column
      - no_text: Alder Street Dental
  - do: Replace the search text with "bakery"
    expect: {text: No bookings match}
