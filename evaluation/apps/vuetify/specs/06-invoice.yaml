name: Send an owner their invoice
url: /
steps:
  - do: Look up Whimbrel in the search box
    expect: Whimbrel's balance is £158.25
  - do: Open the actions menu on that row and choose Send invoice
    expect: {text: Invoice sent to Samir Aziz}
