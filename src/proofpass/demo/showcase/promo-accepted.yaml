# A weak test of a common kind: it only looks for an error, so it also holds when nothing happens at all.
name: A valid promo code is not refused
url: /signin
vars:
  user: ada
  password: glaze-and-fire
setup:
  - do: Sign in as ${user} with password ${password}
    expect: {text: Welcome back}
steps:
  - Add the Speckled Mug to the cart
  - Open the cart
  - do: Enter SAVE10 as the promo code, then click Apply
    expect: {no_text: That code is not valid}
