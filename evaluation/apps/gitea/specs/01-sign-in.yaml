name: Sign in after a mistyped password
url: /
vars: {password: slow-morning-tide-4}
steps:
  - do: Click Sign In in the top right corner
    expect: User is taken to the sign-in page
  - do: Submit the form with username ines and a wrong password (e.g. fast-evening-1)
    expect: An error appears stating "Username or password is incorrect."
  - do: Try again as ines with ${password}
    expect: Login was successful
