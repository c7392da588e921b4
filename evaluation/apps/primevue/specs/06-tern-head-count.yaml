name: Tern Software adds a few people
url: /
steps:
  - do: Search for Tern
    expect: The table has 2 rows
  - do: Click Edit on the Tern Software booking
    expect: {label: Client, value: Tern Software}
  - do: Change Guests to 115 and save
    expect: {text: Booking updated}
