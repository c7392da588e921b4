name: Cost accepts whole numbers only
url: /login/
setup:
  - do: Sign in as nora with the password rosin-and-reeds
    expect: {text: Nora Quist}
steps:
  - goto: /repairs/add
  - do: Type "Loose peg ${uid}" into Summary and "twelve" into Cost, then save
    expect:
      - text: Not a valid integer value
      - {label: Summary, value: "Loose peg ${uid}"}
      - no_text: Added Row
  - do: Correct the cost to 12 and save again
    expect: A message says "Added Row"
