name: Find a run and read its log
url: /
steps:
  - do: Click Runs in the left sidebar
    expect: The Runs page is displayed
  - do: Type brisk-bagel in the "Search by flow run name" box
    expect: Only 1 flow run is listed and its state is Failed
  - do: Open it
    expect: The log has an ERROR line reading "The till at Mill Street did not answer"
  - do: Select the Parameters tab
    expect: batch_size is 250
