name: Vaccination on the form
url: /admin/
setup:
  - do: Log in as warden with password muddy-paws-31
    expect: {text: Logout}
steps:
  - Given I am on the Animals page
  - do: When I click Edit for "Miso"
    expect:
      - {label: Name, value: Miso}
      - Then the Vaccinated checkbox is checked
