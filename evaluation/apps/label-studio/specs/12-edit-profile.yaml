name: Change my last name
url: /
vars: {password: spoke-and-chain-8}
setup:
  - do: Log in as sunita@example.test with password ${password}
steps:
  - do: Click on the user icon (SU) and pick Account & Settings
    expect: The Personal Info form is displayed with First Name filled in as Sunita
  - do: Change Last Name to Rao-${uid} and save
  - do: Refresh the page
    expect: Last Name still holds Rao-${uid}
