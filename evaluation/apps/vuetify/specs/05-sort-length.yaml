name: sorting on length goes both ways
url: /
steps:
  - do: sort by length, shortest first
    expect:
      - first row is Lazy Jack
      - Marigold comes before Dunlin
  - do: hit the same header again to flip it
    expect: the big boats are up top now, starting with Halcyon
