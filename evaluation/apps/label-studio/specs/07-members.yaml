name: Member details
url: /
vars: {password: spoke-and-chain-8}
setup:
  - do: Log in as marit@example.test with password ${password}
steps:
  - do: User opens the hamburger menu
    expect: The side menu shows Home, Projects and Organization
  - do: User selects Organization
    expect:
      - Three members are listed
      - The name for pavel@example.test is Pavel Novak
  - do: User clicks on pavel@example.test
    expect: A panel with Pavel Novak and the text "Last activity on" appears on the right
