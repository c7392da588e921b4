name: Notes on a volunteer
url: /admin/
setup:
  - do: Log in as warden with password muddy-paws-31
    expect: {text: Logout}
steps:
  - do: Open Volunteers and search for Hana
    expect: {text: hana@example.test}
  - do: Edit Hana Novak
    expect:
      - The Hours field contains 6
      - text: Holds the spare key
