name: Filter the cases inside a plan
url: /
vars: {password: quiet-reading-room-3}
setup:
  - do: Log in as nadia with password ${password}
steps:
  - do: From Your Test plans, open Lending regression
    expect: The plan has six test cases
  - do: Type Borrow into the Search box above the test cases
    expect:
      - Only TC-1 and TC-2 remain in the list
      - Pay an overdue fine is hidden
