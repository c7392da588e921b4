name: Switch between flows
url: /
steps:
  - do: User clicks on the "Irrigation" tab
    expect:
      - Nodes "Soil probe", "Let it soak" and "Pump log" are displayed on the canvas
      - The info sidebar shows the description "Waters the tomato beds."
  - do: User clicks on the "Frost watch" tab
    expect: "\"Night reading\" is displayed on the canvas and \"Soil probe\" is not"
