name: A customer places an order
url: /signin
vars:
  user: ada
  password: glaze-and-fire
steps:
  - do: Sign in as ${user} with password ${password}
    expect:
      text: Welcome back, ${user}
  - do: Add the Round Teapot to the cart
    expect: {text: Round Teapot added}
  - do: Open the cart
    expect: {url: /cart}
  - Enter "Ada Lovelace" as the full name, "12 Clay Lane" as the street, "London" as the city and "Ring twice" as the delivery note
  - do: Click Review order
    expect:
      - text: Ada Lovelace, 12 Clay Lane, London
      - {testid: delivery-note, equals: Ring twice}
      - The total is $56.00
  - do: Place the order
    allow_final: true
    expect: The page shows "Order placed"
