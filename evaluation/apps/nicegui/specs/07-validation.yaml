name: Loan form rejects missing and out-of-range input
url: /
setup:
  - do: Select the Loans tab and click the New loan button
    expect: {text: Lend a tool}
steps:
  - do: Click Lend without filling in anything
    expect:
      - text: Enter a name
      - text: Choose a tool
  - do: Fill in Member name with "Greta Sol" and Days with 15
    expect:
      - text: Use 1 to 14 days
      - {label: Member name, value: Greta Sol}
      - The message "Enter a name" is not displayed
  - do: Click Cancel
    expect:
      - The dialog is closed
      - text: "Open loans: 3"
