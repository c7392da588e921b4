name: Runs and deployments of one flow
url: /
steps:
  - do: Sidebar > Flows
    expect: import-orders row shows 2 Deployments
  - do: Click import-orders
    expect:
      - crusty-cob in the run list
      - 3 flow runs in total
  - do: Deployments tab
    expect: nightly-orders and weekend-orders listed
