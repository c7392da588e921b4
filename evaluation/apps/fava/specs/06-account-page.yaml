name: Drill down into an account
url: /household/income_statement/
steps:
  - do: In the expenses table, click Dining
    expect:
      - The account page for Expenses:Food:Dining opens
      - Birthday dinner and Fish supper are listed, Weekly shop is not
  - do: Use the browser's back button
    expect: We are back on the Income Statement
