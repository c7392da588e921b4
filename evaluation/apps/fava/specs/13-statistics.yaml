name: Ledger statistics
url: /
steps:
  - do: I click on "Statistics"
    expect:
      - I see the headings "Update Activity" and "Entries per Type"
      - In Postings per Account, Expenses:Rent has a count of 3
  - do: I scroll to Update Activity
    expect: The last entry for Liabilities:Visa is dated 2024-03-22
