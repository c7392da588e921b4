name: Add a colleague in the User Manager
url: /doku.php?do=login
setup:
  - do: Log in with username admin and password rye-and-honey-5
    expect: {text: Greta Holm}
steps:
  - do: Go to Admin, then User Manager
    expect: {text: User List}
  - Under "Add user", fill in User with pia${uid}, Password and "once again" with crumb-4-crust, Real Name with Pia Novak, Email with pia${uid}@example.test and Groups with counter
  - do: Click Add
    expect: A message says "User added successfully"
  - do: Type pia${uid} in the filter box of the User column and press Enter
    expect: The row for pia${uid} shows Pia Novak and counter
