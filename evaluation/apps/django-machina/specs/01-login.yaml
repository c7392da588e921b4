name: Log in to the forum
url: /accounts/login/
vars: {password: runner-beans-42}
steps:
  - do: Enter username marta and password broad-beans-7, then click Log in
    expect: An error asks for a correct username and password
  - do: Log in as marta with ${password}
    expect:
      - Login was successful
      - The links Subscriptions and View my posts are available
