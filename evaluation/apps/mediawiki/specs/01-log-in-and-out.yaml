name: Log in after a wrong password, then log out
url: /index.php
vars: {password: wick-and-brass-44}
steps:
  - do: Click Log in at the top right
    expect: The Log in page opens
  - do: Enter Isla as the username and not-her-password as the password, then click the Log in button
    expect: Error "Incorrect username or password entered. Please try again." is displayed
  - do: Enter ${password} in the Password field and click the Log in button
    expect:
      - User is back on the Main Page
      - Isla is shown at the top of the page
  - do: Click Log out
    expect: A message says you are now logged out
