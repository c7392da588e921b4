name: Filter devices by kind
url: /admin/device/
steps:
  - do: When I open "Add Filter" and pick "Kind"
    expect: Then an "Apply" button is visible
  - do: When I set the filter's value to "Phone" and click "Apply"
    expect:
      - Then 6 devices are listed
      - And every row has the Kind "Phone"
  - do: When I click "Reset Filters"
    expect: {text: Kestrel 1}
