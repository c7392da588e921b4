name: Add a work queue
url: /v2/work-pools
steps:
  - do: Open shop-floor and go to its Work Queues tab
  - do: Click the + above the table
    expect: We land on the Create Work Queue page
  - do: Give the queue a name (for example rush-${uid}), set Flow Run Concurrency to 6 and click Create
    expect: The queue is saved successfully
