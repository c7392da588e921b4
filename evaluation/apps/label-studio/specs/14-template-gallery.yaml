name: Browse templates and cancel
url: /projects
vars: {password: spoke-and-chain-8}
setup:
  - do: Log in as marit@example.test with password ${password}
steps:
  - do: Tester clicks Create and names the project Draft ${uid}
  - do: Tester switches to the Labeling Setup tab
    expect: Computer Vision templates such as Keypoint Labeling are displayed
  - do: Tester picks the Natural Language Processing category
    expect:
      - Named Entity Recognition is one of the templates
      - Keypoint Labeling is not shown any more
  - do: Tester clicks Cancel
    expect: The dialog closes and there is no project called Draft ${uid}
