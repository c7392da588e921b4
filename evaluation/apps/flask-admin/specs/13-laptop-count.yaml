name: Count the Kestrel laptops
url: /admin/
steps:
  - do: Given I am on the Devices page
    expect: {role: link, name: Create, visible: true}
  - do: When I search for "Kestrel"
    expect:
      - Then "Vista 1" is not listed
      - And the table lists 10 devices
