name: Export form defaults
url: /index.php?route=/sql&db=ferries&table=ports
vars: {password: slack-tide-42}
setup:
  - do: Log in as dba with password ${password}
steps:
  - do: Click the Export tab at the top of the page.
    expect:
      - The heading reads Exporting rows from "ports" table.
      - The Quick export method should be selected by default.
      - Format should be SQL.
  - do: Pick JSON from the Format dropdown.
    expect: JSON is the selected format.
  - do: Select the "Dump some row(s)" radio button.
    expect: The "Dump all rows" option is no longer selected.
