name: Ages in the list
url: /admin/
setup:
  - do: Log in as warden with password muddy-paws-31
    expect: {text: Logout}
steps:
  - I click on Animals
  - do: I type Pepper in the search box and press Enter
    expect:
      - text: Peppercorn
      - Pepper's age is 3
