name: We are opening a new office
url: /admin/office/
steps:
  - do: Set up a new office, Ropeworks ${uid}, over in Bergen with room for 15 desks
    expect: The app tells me that it worked
  - do: Track it down in the list by its name
    expect:
      - {css: td.col-city, equals: Bergen}
      - It has 15 desks
