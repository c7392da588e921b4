name: An editor logs in and out
url: /wp-login.php
vars: {password: chain-and-spoke-26}
steps:
  - do: Enter username marta and password wrong-one, click Log In
    expect: "Error: The password you entered for the username marta is incorrect."
  - do: Enter the right password, ${password}, and click Log In
    expect:
      - User is redirected to the Dashboard
      - The top right corner says Howdy, Marta Quill
  - do: Hover over Howdy, Marta Quill and click Log Out
    expect: The login page shows "You are now logged out."
