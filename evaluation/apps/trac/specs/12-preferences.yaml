name: Personal details
url: /
steps:
  - I open Preferences
  - do: I fill in Full name with Sigrid Aune and Email address with sigrid@example.test, and I save the changes
    expect:
      - I am told that my preferences have been saved
      - {label: Full name, value: Sigrid Aune}
