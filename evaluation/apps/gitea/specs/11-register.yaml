name: Register a new account
url: /user/sign_up
steps:
  - do: Enter crew${uid} as the username and ${uid}@example.test as the email address
  - do: Enter green-lantern-77 as the password, confirm it as green-lantern-78 and click Register Account
    expect:
      - "Error: The passwords do not match."
      - The Username field still holds crew${uid}
  - do: Type green-lantern-77 in both password fields and submit again
    expect: Registration was successful
