name: Edit my own post
url: /accounts/login/
vars: {password: runner-beans-42}
setup:
  - do: Log in as tom with password ${password}
  - do: Open Swap shop and click New topic
  - do: Fill in Subject with Hose ${uid} and Message with Ten metres long, and click Submit
steps:
  - do: Click Edit on the post
    expect: The Subject field is prefilled with Hose ${uid}
  - do: Change the subject to Green hose ${uid} and submit the form
    expect:
      - The update went through
      - The topic is now titled Green hose ${uid}
