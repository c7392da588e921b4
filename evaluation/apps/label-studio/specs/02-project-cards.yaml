name: Progress of a project
url: /
vars: {password: spoke-and-chain-8}
setup:
  - do: Log in as marit@example.test with password ${password}
steps:
  - do: Click "View All" next to Recent Projects
    expect:
      - The Projects page is displayed
      - The "Rider reviews" card shows 4 / 4
  - do: Open the "Support tickets" project
    expect:
      - 'The footer shows "Tasks: 12 / 12"'
      - The number of submitted annotations is 6
