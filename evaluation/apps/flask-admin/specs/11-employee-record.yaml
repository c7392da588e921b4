name: Open Clara's record
url: /admin/employee/
steps:
  - do: Search for Clara
    expect: {text: List (2)}
  - do: Click Edit Record for Clara
    expect: The Remote checkbox is visible
