name: A contributor opens his profile
url: /wp-login.php
vars: {password: chain-and-spoke-26}
setup:
  - do: Log in as hugo with password ${password}
steps:
  - do: click Profile in the side menu
    expect:
      - First Name is Hugo
      - Email is hugo@example.test
  - do: look at the Username field
    expect: it shows hugo and cannot be edited
