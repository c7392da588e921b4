name: Add and name a flow
url: /
steps:
  - do: Click the + button to the right of the flow tabs
    expect: A new tab called Flow 1 appears
  - do: Double-click the Flow 1 tab
    expect: The flow's edit panel slides in
  - do: Enter Lights ${uid} as the Name and press Done
    expect:
      - The tab is renamed to Lights ${uid}
      - There is no Flow 1 tab any more
