name: looking up the fuel hours
url: /
steps:
  - Have a look at the harbour rules
  - do: open up the bit about fuel
    expect:
      - it says diesel is sold from 08:00 to 17:30
      - no_text: Dogs must be on a lead
