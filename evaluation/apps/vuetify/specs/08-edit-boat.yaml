name: Moving a boat to another pontoon keeps its other details
url: /
steps:
  - do: In the row of Blue Heron II, open the actions menu and pick Edit
    expect: {label: Boat name, value: Blue Heron II}
  - do: Change the pontoon to North and press Save
    expect:
      - text: Blue Heron II updated
      - Blue Heron II is on the North pontoon
      - The Balance in the Blue Heron II row is £340.00
