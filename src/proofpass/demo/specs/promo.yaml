name: Promo code takes ten percent off
url: /signin
vars:
  user: ada
  password: glaze-and-fire
  code: SAVE10
setup:
  - do: Sign in as ${user} with password ${password}
    expect: {text: Welcome back}
steps:
  - Add the Speckled Mug to the cart
  - goto: /cart
    expect: The total is $18.00
  - do: Apply the promo code ${code}
    expect:
      - text: Promo applied
      - {testid: discount, equals: "-$1.80"}
      - {testid: total, equals: "$16.20"}
