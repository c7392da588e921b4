name: "Booking form: required fields and minimum party size"
url: /
steps:
  - do: Open the New booking form and save it without entering anything
    expect:
      - text: Enter the name of the client.
      - text: Pick a date for the event.
      - text: Choose a service.
  - do: Fill in Client with "Wren Book Club" and Guests with 9, then click Save
    expect:
      - no_text: Enter the name of the client.
      - The dialog says "We cater for 10 guests or more."
  - do: Click Cancel
    expect:
      - The dialog is closed
      - text: of 12 bookings
