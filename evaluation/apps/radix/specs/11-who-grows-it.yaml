name: quick look at what's coming
url: /
steps:
  - do: have a look at the upcoming deliveries
    expect:
      - broad beans are in there somewhere
      - the farm for 18 May is Hob Hill
