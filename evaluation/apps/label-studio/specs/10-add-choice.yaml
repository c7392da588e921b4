name: Add a choice in the visual editor
url: /projects/1/settings
vars: {password: spoke-and-chain-8}
setup:
  - do: Given I log in as "marit@example.test" with password "${password}"
steps:
  - do: When I go to "Labeling Interface"
    expect: Then I should see "Choices (3)"
  - do: When I type "Theft" into the "Add choices" box and click "Add"
    expect:
      - Then the preview should offer "Theft"
      - And I should no longer see the "App" choice
