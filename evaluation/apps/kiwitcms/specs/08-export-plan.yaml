name: Export a plan as PDF
url: /plan/1/
vars: {password: quiet-reading-room-3}
setup:
  - do: Log in as nadia with password ${password}
steps:
  - do: Click the cog icon in the navigation bar
    expect: A menu with Edit, Clone and History opens
  - do: Click "Export to PDF"
    expect: A preview of the plan is shown
