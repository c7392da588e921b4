name: fussy eater, out a lot
url: /
steps:
  - say no to fennel, and have them leave it by the side gate
  - do: save it
    expect:
      - the current plan should mention fennel as left out now
      - drop-off says side gate
