name: Extras total follows additions and removals
url: /
steps:
  - do: Open the Extras tab
    expect: {testid: extras-total, equals: "£0.00"}
  - do: Add Goat's curd and Plum chutney to the box
    expect: {testid: extras-total, equals: "£8.95"}
  - do: Click Take out on the Goat's curd card
    expect:
      - The extras total is £3.85
      - The Plum chutney card has a Take out button
