name: Login and logout
url: /user/login/
vars: {password: spoke-and-chain-8}
steps:
  - do: User enters marit@example.test as the email address and flat-tyre-0 as the password and clicks Log in
    expect: An error says "The email and password you entered don't match."
  - do: User enters the correct password (${password}) and clicks Log in
    expect: User lands on the Home page and sees Recent Projects
  - do: User clicks the avatar in the top right corner and chooses Log Out
    expect: User is taken back to the login page
