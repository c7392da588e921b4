name: Where the Claras sit
url: /admin/
steps:
  - do: I open the Company menu and choose Employees
    expect: {url: /admin/employee/}
  - do: I search for clara
    expect:
      - I see 2 employees
      - The Office of Clara Huber is Old Mint
