name: Export formats
url: /projects/1/data
vars: {password: spoke-and-chain-8}
setup:
  - do: Log in as marit@example.test with password ${password}
steps:
  - do: Click Export
    expect:
      - The "Export data" modal is displayed
      - Formats JSON, JSON-MIN, CSV and TSV are offered
  - do: Close the modal with the X icon
    expect:
      - The modal disappears
      - The task "The app forgets my login" is visible in the table
