name: Extending one loan leaves the others alone
url: /
steps:
  - do: I open the Loans tab
    expect: I see "Circular saw for 5 days"
  - do: I open the More menu on Tomas Lindqvist's card and choose "Extend by a week"
    expect:
      - I see "Circular saw for 12 days"
      - Tomas Lindqvist's card shows $132.00
      - text: Hedge trimmer for 3 days
