name: A warm reading raises the vent alert
url: /
steps:
  - do: Given I have opened the debug sidebar with the bug icon
  - do: When I click the square button on the left of the "Noon reading" node
    expect:
      - "Then a notification says \"Successfully injected: Noon reading\""
      - And the debug sidebar shows a message from "Vent alert" with the value 31
  - do: When I clear the messages with the trash button
    expect: Then "house/south" is no longer shown in the sidebar
