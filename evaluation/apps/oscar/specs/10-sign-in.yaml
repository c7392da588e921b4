name: A wrong password is refused and the right one opens the profile
url: /accounts/login/
vars:
  email: noor@example.com
  password: second-flush-88
steps:
  - do: In the Log In form, enter ${email} with the password first-flush-11 and submit
    expect:
      - text: Please enter a correct username and password
      - {role: link, name: Logout, count: 0}
  - do: Log in as ${email} with the password ${password}
    expect:
      - url: /accounts/profile/
      - The Name row reads Noor Halvorsen
      - The Email address row reads ${email}
  - do: Click Logout
    expect: {role: link, name: Login or register, visible: true}
