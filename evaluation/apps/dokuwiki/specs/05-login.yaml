name: Sign in, check the profile, sign out
url: /doku.php
steps:
  - do: I sign in as "lena" with the password "rye-and-honey-5"
    expect:
      - I see "Lena Fiori"
      - There is no Admin link
  - do: I click Update Profile
    expect:
      - {label: Real name, value: Lena Fiori}
      - The E-Mail field contains lena@example.test
  - do: I log out
    expect: {no_text: Logged in as}
