name: Loan form leaves out tools that cannot be lent
url: /
steps:
  - Open Loans, then click New loan
  - do: Open the Tool drop-down
    expect:
      - {role: option, name: Cordless drill, visible: true}
      - Lawn aerator is not among the options
      - Hammer drill is not among the options
