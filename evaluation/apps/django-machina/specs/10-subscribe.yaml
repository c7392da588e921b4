name: Subscribe to a topic
url: /accounts/login/
vars: {password: runner-beans-42}
setup:
  - do: Log in as tom with password ${password}
  - do: Open Swap shop and click New topic
  - do: Fill in Subject with Seed trays ${uid} and Message with Wanted by March, and click Submit
steps:
  - do: Hit Subscribe
    expect: A confirmation page asks whether to subscribe to the topic
  - do: Confirm with "Yes, I'm sure"
    expect: The button on the topic changes to Unsubscribe
  - do: Follow the Subscriptions link at the top right
    expect: Seed trays ${uid} is listed
