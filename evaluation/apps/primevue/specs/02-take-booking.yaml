name: A phone enquiry is entered and priced
url: /
vars:
  client: Pinecrest Runners ${uid}
steps:
  - do: Click New booking
    expect: {role: dialog, name: New booking, visible: true}
  - Enter ${client} as the client and 08/15/2031 as the event date
  - Choose Buffet for Service and set Guests to 40
  - In Diets, pick Halal and Vegan
  - do: Press Save
    expect:
      - text: Booking created
      - The row for ${client} shows Aug 15, 2031
      - The Quote for ${client} is $1,040.00
      - text: Halal, Vegan
