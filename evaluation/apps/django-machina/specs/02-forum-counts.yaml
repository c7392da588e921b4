name: Topic and reply counters
url: /accounts/login/
vars: {password: runner-beans-42}
setup:
  - do: Log in as marta with password ${password}
steps:
  - do: Look at the Growing section of the index
    expect: Vegetables has 3 topics and 10 posts
  - do: Open Vegetables
    expect:
      - Slugs in the lettuce has 6 replies
      - When to lift garlic has 2 replies
