name: Look up a user
url: /admin/users/
setup:
  - do: sign in as curator, password brass-compass-9
    expect: {title: Users}
steps:
  - expect: Nora Quill's access level is Admin
  - do: search "marsh"
    expect: {css: table.listing tbody tr, count: 1}
  - do: open Eddie Marsh
    expect:
      - {label: Email, value: eddie@example.test}
      - Active is ticked
