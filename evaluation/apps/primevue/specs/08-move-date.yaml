name: Rowing club moves its dinner by a week
url: /
steps:
  - do: Edit the Brindle Rowing Club booking
    expect:
      - {label: Event date, value: 03/12/2031}
      - The Guests field contains 85
  - do: Open the calendar for Event date and click the 19th
    expect: {label: Event date, value: 03/19/2031}
  - do: Save the booking
    expect:
      - The Date of Brindle Rowing Club is Mar 19, 2031
      - no_text: Mar 12, 2031
