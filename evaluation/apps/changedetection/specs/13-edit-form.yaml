name: The edit form shows the watch's details
url: /
steps:
  - do: Chain prices > Edit
    expect: Title = Chain prices
  - do: Check the other fields on General
    expect:
      - Group Tag = Suppliers
      - Web Page URL = http://spokeworks.example.test/tyres
