name: Preview and post a reply
url: /accounts/login/
vars: {password: runner-beans-42}
setup:
  - do: Log in as tom with password ${password}
  - do: Open Swap shop and click New topic
  - do: Fill in Subject with Water butt ${uid} and Message with Free to a good home, and click Submit
steps:
  - do: Click "Post reply".
    expect: 'Subject is already filled in with "Re: Water butt ${uid}".'
  - do: Write "Now taken, thanks" in the message editor and click Preview.
    expect: A Preview panel shows "Now taken, thanks".
  - do: Click Submit.
    expect: The topic shows both "Free to a good home" and "Now taken, thanks".
