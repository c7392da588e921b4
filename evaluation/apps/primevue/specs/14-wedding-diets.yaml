name: wedding changed its mind about diets
url: /
steps:
  - pull up the Okafor booking for editing
  - do: take Halal off their diets and save it
    expect: {text: Booking updated}
  - expect: there's no Nut-free on the Okafor Wedding row any more
