name: A scenario runs on the built-in worker, and its new picture is approved
url: /p/default/scenarios/
vars:
  password: {secret: PASSWORD}
setup:
  - do: Sign in as ada with password ${password}
    expect: {text: Not run yet}
steps:
  - do: Click the "Run Greeting" button
    timeout: 120
    expect: {text: Awaiting approval}
  - do: Click Approve
    expect:
      - text: Later runs are compared with this one
      - no_text: Awaiting approval
  - do: Click the "Run again" button
    timeout: 120
    expect:
      - text: Every step was carried out
      - The page is accessible
  - do: Click "This verdict was right"
    expect: {text: Labelled right by ada}
