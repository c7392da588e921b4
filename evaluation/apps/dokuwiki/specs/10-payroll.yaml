name: Payroll is off limits to the bakers
url: /doku.php
steps:
  - do: Get Omar signed in, he's omar and uses rye-and-honey-5
    expect: {text: Omar Said}
  - do: Have him try to peek at the payroll
    expect:
      - He is told that permission is denied
      - no_text: Wages go out on the 25th
