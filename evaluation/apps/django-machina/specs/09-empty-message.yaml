name: A topic needs a message
url: /accounts/login/
vars: {password: runner-beans-42}
setup:
  - do: Log in as tom with password ${password}
steps:
  - do: Go to Swap shop, then New topic
  - do: Type Wheelbarrow ${uid} as the subject, leave the message blank and press Submit
    expect:
      - '"This field is required" or a similar message appears'
      - We stay on the Post a new topic form
      - Subject still contains Wheelbarrow ${uid}
