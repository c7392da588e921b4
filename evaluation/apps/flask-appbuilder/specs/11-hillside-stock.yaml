name: what Hillside has on its shelves
url: /login/
setup:
  - do: log in with nora / rosin-and-reeds
    expect: the top bar shows Nora Quist
steps:
  - do: find the branches under Stock and have a look at Hillside's record
    expect: Tomas Okafor is the manager
  - do: flip over to its instruments tab
    expect:
      - the banjo and the viola are both there
      - no percussion at this branch
