name: Create a private repository
url: /
vars: {password: slow-morning-tide-4}
setup:
  - do: Given I am signed in as marta with password ${password}
steps:
  - do: When I open the + menu in the header and choose "New Repository"
    expect: Then I am on the New Repository page
  - do: When I name it "buoy-${uid}" and describe it as "Positions of the buoys"
  - do: And I tick "Make repository private" and "Initialize Repository"
  - do: And I press "Create Repository"
    expect:
      - Then I see "buoy-${uid}" with a "Private" label
      - And README.md is in the list of files
