name: Show the postings of journal entries
url: /household/journal/?time=2024-02-12
steps:
  - do: Look at the journal
    expect: Northwind Energy is shown with the narration Winter bill
  - do: Click the Postings button above the list
    expect: A line for Expenses:Power with 131.40 EUR is now visible
  - do: Click Postings a second time
    expect: Expenses:Power is no longer shown
