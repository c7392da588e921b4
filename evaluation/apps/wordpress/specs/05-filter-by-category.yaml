name: Filter posts by category
url: /wp-admin/edit.php
vars: {password: chain-and-spoke-26}
setup:
  - do: Log in as admin with password ${password}
steps:
  - do: Pick Workshop in the All Categories dropdown and click Filter
    expect:
      - 3 items
      - New club jersey is not in the list
  - do: Check the Author column
    expect:
      - Winter tyre test is by Hugo Lind
      - Fixing a puncture is by Dev Rao
