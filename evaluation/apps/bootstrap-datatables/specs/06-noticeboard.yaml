name: Posting a notice
url: /
steps:
  - do: Given I open the "Noticeboard" tab
    expect: {text: Posted notices}
  - do: When I enter "Seed swap" as the Headline and click "Post notice"
    expect: Then I see "A notice needs a headline and a message"
  - do: When I type "Bring spare packets on Sunday" into the Message editor and click "Post notice"
    expect:
      - text: Notice posted
      - {css: "#notices", contains: Bring spare packets on Sunday}
      - And "Seed swap" appears above "Skip arriving"
      - And the Headline field is empty
