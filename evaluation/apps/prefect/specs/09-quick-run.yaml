name: Start a deployment by hand
url: /v2/deployments
steps:
  - do: Open the trial-labels deployment
    expect: It belongs to the flow print-labels
  - do: Press the Run button at the top right
    expect: The menu offers Quick run and Custom run
  - do: Choose Quick run
    expect: The run was created successfully
