name: As a yard foreman I can quote and add an urgent job
url: /
steps:
  - do: I open the Yard jobs tab
    expect: The Add job button is disabled
  - do: I type "Gan" in the Boat field and pick Gannet from the suggestions
  - do: I select Lift out and Pressure wash under Services, and close the list
    expect: {text: "Quote: £245.00"}
  - do: I turn on Urgent
    expect: I see a quote of £295.00
  - do: I press Add job
    expect:
      - text: Job 303 added
      - Job 303 is for Gannet and has a total of £295.00
