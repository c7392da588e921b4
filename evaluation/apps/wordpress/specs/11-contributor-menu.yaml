name: What a contributor can reach
url: /wp-login.php
vars: {password: chain-and-spoke-26}
steps:
  - do: When I log in as "hugo" with the password "${password}"
    expect: Then I should be on the Dashboard
  - do: When I look at the menu on the left
    expect:
      - Then I should not see "Settings"
      - And I should not see "Tools"
