name: Arrears list leaves out the Quay
url: /
steps:
  - do: Check the box for only boats with fees due
    expect:
      - {role: checkbox, name: Only boats with fees due, checked: true}
      - Avocet is not listed
      - No row in the table shows Quay
