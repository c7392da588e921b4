name: Poll results
url: /accounts/login/
vars: {password: runner-beans-42}
setup:
  - do: Log in as warden with password ${password}
steps:
  - do: Open the topic "Best early potato" in the Vegetables forum.
    expect: The poll offers Rocket, Swift and Foremost.
  - do: Click View results.
    expect:
      - Total votes is 4.
      - Rocket has 75% of the votes.
