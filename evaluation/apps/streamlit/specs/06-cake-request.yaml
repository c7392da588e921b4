name: Taking a cake request
url: /
vars:
  customer: Ines ${uid}
steps:
  - do: I go to Cake requests
    timeout: 15
    expect: {text: No requests yet}
  - I enter ${customer} as the customer name, choose Chocolate as the flavour and type "Happy birthday" in Inscription
  - I select Berries and Pecans in Toppings
  - do: I click Add request
    expect:
      - text: Request added for ${customer}
      - The Flavour column for ${customer} shows Chocolate
      - {css: table, contains: "Berries, Pecans"}
      - The table contains "Happy birthday"
