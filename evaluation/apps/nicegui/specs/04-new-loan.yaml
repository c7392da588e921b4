name: A volunteer lends a sander
url: /
vars:
  member: Ravi Okonkwo
steps:
  - Open the Loans tab
  - do: Press New loan
    expect: {role: dialog, contains: Lend a tool}
  - do: Enter ${member} as the member name, pick Orbital sander as the tool, set Days to 4 and press Lend
    expect:
      - text: Orbital sander lent to ${member}
      - text: "Open loans: 4"
      - The card for ${member} shows a charge of $20.00
