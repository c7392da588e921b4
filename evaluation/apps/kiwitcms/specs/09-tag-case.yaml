name: Add and remove a tag
url: /case/10/
vars: {password: quiet-reading-room-3}
setup:
  - do: Log in as owen with password ${password}
steps:
  - do: Scroll down to the Tags card, type till${uid} in its input and hit Enter
    expect: till${uid} shows up in the Tags table
  - do: Reload the page just to be sure
    expect: The tag till${uid} is still there
  - do: Click the red remove icon next to till${uid}
    allow_final: true
    expect: The Tags table doesn't list till${uid} anymore
