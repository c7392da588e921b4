name: Guest checkout, end to end
url: /catalogue/harbour-breakfast_1/
vars:
  email: guest-${uid}@example.com
steps:
  - Add Harbour Breakfast to the basket
  - do: Click Checkout now
    expect: {text: "Who are you?"}
  - do: Enter ${email} as the email address, leave the guest option selected and continue
    expect: {url: /checkout/shipping-address/}
  - do: >-
      Fill in first name Imogen, last name Thackray, first line of address 14 Cliff Terrace,
      city Whitby and postcode YO21 1DN, choose United Kingdom as the country, then press Continue
    expect: {text: Enter payment details}
  - do: Click Continue
    expect:
      - text: Preview order
      - The shipping address includes 14 Cliff Terrace
      - The order total is £6.50
  - do: Place the order
    allow_final: true
    expect:
      - url: /checkout/thank-you/
      - text: Your order has been placed
      - text: Imogen Thackray
