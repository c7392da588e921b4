name: Label the next task in the queue
url: /projects
vars: {password: spoke-and-chain-8}
setup:
  - do: Given I am signed in as marit@example.test with password ${password}
steps:
  - do: When I open the Practice queue project and click Label All Tasks
    expect: Then I see "Choose the sentiment" with the options Positive, Negative and Neutral
  - do: When I tick Positive
    expect: Then Positive is checked
  - do: When I tick Neutral instead
    expect: Then Neutral is checked and Positive is not
  - do: When I press Submit
    expect: Then a toast says "Annotation saved successfully"
