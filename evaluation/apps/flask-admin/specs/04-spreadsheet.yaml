name: Laptop list for the auditors
url: /admin/device/
steps:
  - do: Type Kestrel into the search box and click Search
    expect: {text: List (9)}
  - do: Click Export
    expect: Kestrel 9 is still listed
