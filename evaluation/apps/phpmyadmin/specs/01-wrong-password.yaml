name: Wrong password, then the right one
url: /
vars: {password: slack-tide-42}
steps:
  - do: Enter dba in Username and low-tide-00 in Password, then click Log in
    expect:
      - Error "Cannot log in to the MySQL server" is displayed
      - User stays on the login page
  - do: Enter ${password} in Password and click Log in again
    expect: The home page opens with the General settings panel, and ferries and workshop are listed on the left
  - do: Click the Log out icon under the logo
    expect: The login form is shown again
