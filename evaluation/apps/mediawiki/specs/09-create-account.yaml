name: Sign up with a mistyped confirmation
url: /index.php
vars: {password: tide-table-907}
steps:
  - do: Click "Create account"
    expect: The Create account form is displayed
  - do: Enter a username (e.g. Guest${uid}), enter ${password} in Password and tide-table-908 in Confirm password. Click "Create your account"
    expect: "Error: The passwords you entered do not match."
  - do: Enter ${password} in both password fields and submit the form again
    expect:
      - The account is created and the page says "Welcome, Guest${uid}!"
      - The Log out link is available
