name: Moderation queue
url: /accounts/login/
vars: {password: runner-beans-42}
setup:
  - do: Log in as warden with password ${password}
steps:
  - do: Locate the Moderation queue link above the forum list and click it
    expect: User is redirected to the Moderation queue page ("/moderation/queue/")
  - do: Check the queue
    expect: It says there are no posts awaiting approval
  - do: Click Forum index in the breadcrumb
    expect: The Growing and Society categories are shown
