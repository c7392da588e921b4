name: Show only watches with errors
url: /
steps:
  - do: When I click "With errors"
    expect:
      - Then "Rival summer sale" is listed with a 404 error
      - And "Rival opening hours" is no longer listed
  - do: When I click "Edit" for "Rival summer sale"
    expect: Then the Group Tag field contains "Competitors"
