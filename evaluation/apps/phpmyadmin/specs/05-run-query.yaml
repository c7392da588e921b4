name: Run a SELECT from the SQL tab
url: /
vars: {password: slack-tide-42}
setup:
  - do: Given I am logged in as "dba" with password "${password}"
steps:
  - do: When I select the "ferries" database
  - do: And I open the "SQL" tab
    expect: Then I should see "Run SQL query/queries on database ferries"
  - do: When I type "SELECT name, berths FROM ports WHERE berths > 2" in the query editor and press "Go"
    expect:
      - Then the results should list "Aldervik", "Dunmarrow" and "Farrow Quay"
      - And I should not see "Brisholm"
