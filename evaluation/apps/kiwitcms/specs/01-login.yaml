name: Sign in and out
url: /accounts/login/
vars: {password: quiet-reading-room-3}
steps:
  - do: Try to log in as nadia with the password loud-room-1
    expect: "Error message: Please enter a correct username and password."
  - do: Log in as nadia with ${password}
    expect: Dashboard is shown with the Test executions and Your Test plans panels
  - do: Open the nadia menu at the top right and click Logout
    expect: Login form is displayed and the header says Welcome Guest
