name: Delete a topic posted by mistake
url: /accounts/login/
vars: {password: runner-beans-42}
setup:
  - do: Log in as tom with password ${password}
  - do: Open Swap shop and click New topic
  - do: Fill in Subject with Oops ${uid} and Message with Wrong forum, and click Submit
steps:
  - do: Click the x icon next to Edit on the post
    allow_final: true
    expect: I'm asked if I am sure I want to delete this post
  - do: Answer Yes
    allow_final: true
    expect:
      - The message "This message has been deleted successfully." is shown
      - Swap shop no longer lists Oops ${uid}
