name: Start a topic
url: /accounts/login/
vars: {password: runner-beans-42}
setup:
  - do: Log in as tom with password ${password}
steps:
  - do: User opens the Swap shop forum and clicks New topic
    expect: The "Post a new topic" form is displayed
  - do: User enters a subject (e.g. Spare pots ${uid}) and the message "A dozen clay pots", then submits
    expect:
      - A banner appears stating "This message has been posted successfully."
      - The page heading is Spare pots ${uid}
  - do: User goes back to Swap shop using the breadcrumb
    expect: Spare pots ${uid} is in the list of topics
