name: Youngest and oldest
url: /admin/
setup:
  - do: Log in as warden with password muddy-paws-31
    expect: {text: Logout}
steps:
  - goto: /admin/animal/list
  - do: Sort by age
    expect: Clover is in the first row
  - do: Click the age header again
    expect:
      - {css: "tbody tr:first-child", contains: Duchess}
      - Otto is above Rufus
