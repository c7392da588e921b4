name: Add a keyword
url: /tracker/
setup:
  - do: Log in as "admin" with password "amber-kettle-7"
    expect: {text: "Hello, admin"}
steps:
  - do: In the Keywords section of the sidebar, click Create New
    expect: Existing Keywords includes payments
  - do: Type shipping${uid} into the Keyword field and submit the form
    expect:
      - {css: .ok-message, contains: created}
      - {role: link, name: "shipping${uid}", visible: true}
