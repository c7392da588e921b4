name: Queues of a work pool
url: /
steps:
  - do: Go to Work Pools
    expect: Two pools are shown, back-office and shop-floor
  - do: Open the back-office pool
    expect: A notice says "Your work pool is almost ready!"
  - do: Click the Work Queues tab
    expect:
      - The queues default and urgent are listed
      - urgent has Concurrency Limit 2 and Priority 3
