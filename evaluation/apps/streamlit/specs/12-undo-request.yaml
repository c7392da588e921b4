name: Adding and withdrawing a request
url: /
steps:
  - do: Go to Cake requests and submit the empty form
    timeout: 15
    expect:
      - An error says the customer name is required
      - {role: button, name: Undo last request, enabled: false}
  - do: Add a request for customer Mabel with flavour Coffee and pickup date 2031/06/20
    expect:
      - text: Request added for Mabel
      - Mabel's pickup is 2031-06-20
  - do: Undo the last request
    expect: {text: No requests yet}
