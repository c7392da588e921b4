name: Users by role
url: /wp-admin/
vars: {password: chain-and-spoke-26}
setup:
  - do: Log in as admin with password ${password}
steps:
  - do: Navigate to Users
    expect:
      - 5 users are listed
      - The role of sana is Subscriber
  - do: Click the Author filter above the table
    expect:
      - Only dev is listed
      - The Posts column shows 4 for dev
