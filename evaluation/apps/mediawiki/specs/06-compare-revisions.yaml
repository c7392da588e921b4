name: Compare two revisions
url: /index.php?title=Gannet_Rock_Light
steps:
  - do: Given I am on the Gannet Rock Light article
    expect: Then the History section says it was automated in 1987
  - do: When I open the View history tab
    expect:
      - Then I see 2 revisions
      - And the revision by Tobias has the summary "Correct the automation year"
  - do: When I press Compare selected revisions
    expect:
      - Then the heading contains "Difference between revisions"
      - And I see both 1978 and 1987
