name: Default fetch settings
url: /
steps:
  - do: Go to Settings
    expect: Time Between Check is 2 weeks
  - do: Open the Fetching tab
    expect:
      - Basic fast Plaintext/HTTP Client is the selected fetch method
      - Requests timeout in seconds is 54
