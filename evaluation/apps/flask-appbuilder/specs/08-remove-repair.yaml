name: get rid of a repair entered by mistake
url: /login/
setup:
  - do: log in with nora / rosin-and-reeds
    expect: the top bar shows Nora Quist
steps:
  - goto: /repairs/add
  - do: put in a repair called Oops ${uid}, the rest doesn't matter, and save it
    expect: {text: Added Row}
  - goto: /repairs/list/
    expect: Oops ${uid} is in there
  - do: bin the Oops ${uid} one and say OK when it asks
    allow_final: true
    expect:
      - it says the row was deleted
      - Oops ${uid} is gone from the list
