name: Register a volunteer
url: /admin/
vars:
  person: Edith Marsh ${uid}
setup:
  - do: Log in as warden with password muddy-paws-31
    expect: {text: Logout}
steps:
  - Open Volunteers and click "New Volunteer"
  - do: Fill in Name with "${person}", Email with "${uid}@example.test" and Hours with 9, choose Cattery for Enclosure, and click Save
    expect: The row for ${person} shows 9 hours
  - do: Click the Edit icon for ${person}
    expect:
      - {label: Enclosure, value: Cattery}
      - {label: Email, value: "${uid}@example.test"}
