name: Record a small cash purchase
url: /household/journal/
steps:
  - do: Click the + next to Editor in the sidebar.
    expect: The Add dialog opens with Payee and Narration fields.
  - do: Enter Kiosk ${uid} as the payee and Stamps as the narration.
  - do: In the first posting enter account Expenses:Petty and amount 4.20 EUR. In the second posting enter account Assets:Petty.
  - do: Click Save.
    expect:
      - The transaction was saved successfully.
      - Kiosk ${uid} appears in the journal.
