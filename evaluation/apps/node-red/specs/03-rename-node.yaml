name: Rename a node
url: /
steps:
  - do: Check the Deploy button in the header
    expect: It is greyed out
  - do: Double-click the Vent alert node
    expect: The Edit debug node panel opens with Vent alert in the Name field
  - do: Change the name to Roof ${uid} and click Done
    expect:
      - The node on the canvas is now labelled Roof ${uid}
      - Deploy is enabled
