name: Pages that link to Port Ellery
url: /index.php?title=Gannet_Rock_Light
steps:
  - do: When I follow "Port Ellery" in the Access section
    expect: Then I should see "a fishing town of 2,300 people"
  - do: When I follow "What links here" in the sidebar
    expect:
      - Then I should see "Old Harbour Light" in the list
      - And I should see "Gannet Point Light" in the list
