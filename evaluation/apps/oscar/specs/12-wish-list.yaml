name: New customer saves something for later
url: /accounts/login/
vars:
  email: shopper-${uid}@example.com
  password: oolong-${uid}-27
steps:
  - do: Register with the email ${email} and the password ${password}
    expect: {text: Thanks for registering}
  - goto: /catalogue/bergamot-evening_3/
  - do: Stick it on the wish list
    expect: There's a message that Bergamot Evening was added to the wish list
  - goto: /accounts/wishlists/
    expect: Only one wish list so far
  - do: Have a look inside that list
    expect:
      - Bergamot Evening is on it
      - no_text: Smoked Pine
