name: Parameters of a deployment
url: /
steps:
  - do: When I go to "Deployments" and search for "orders"
    expect:
      - Then I should see "nightly-orders" and "weekend-orders"
      - But I should not see "flour-forecast"
  - do: When I follow "weekend-orders"
    expect: Then its work pool is "shop-floor"
  - do: When I switch to the "Parameters" tab
    expect: Then "shop" is set to "Market Hall" and "batch_size" to "80"
