name: Stepping the number of loaves
url: /
steps:
  - do: I head over to the dough calculator
    timeout: 15
    expect: Flour is 5000 g
  - do: I click the plus button next to Loaves twice
    expect:
      - {label: Loaves, value: "12"}
      - text: 6000 g
  - do: I knock it back down by one
    expect: The Loaves field is 11 and Flour is 5500 g
