name: how late can people change their numbers
url: /
steps:
  - do: have a look at the terms
    expect: {text: A quarter of the quote secures the date}
  - do: open up the bit about final numbers
    expect:
      - it should mention 5 days before the event
      - no_text: A quarter of the quote secures the date
