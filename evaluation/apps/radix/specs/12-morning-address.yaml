name: drop an address we don't use
url: /
steps:
  - do: head over to addresses
    expect: {text: Morning slot}
  - do: get rid of the one with the morning slot, say yes if it asks
    expect: {text: Address removed}
