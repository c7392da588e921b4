name: Open work in a milestone
url: /
steps:
  - do: I go to the Roadmap
    expect: The Breeze milestone shows 40%
  - do: 'I click the "active: 3" link under Breeze'
    expect: The query has 4 matches
