name: Pontoon and fee filters combine
url: /
steps:
  - do: Set "Show pontoon" to "North"
    expect: The table has 3 boats
  - do: Tick "Only boats with fees due"
    expect:
      - text: Dunlin
      - The table has 2 boats
