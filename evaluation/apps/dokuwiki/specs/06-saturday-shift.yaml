name: Who bakes on Saturday
url: /doku.php?id=recipes:rye
steps:
  - do: Get back to the wiki's front page
    expect: {text: Staff wiki}
  - do: Check the plan for the shifts
    expect:
      - Saturday starts at 03:45
      - Jonas is on the oven on Saturday
