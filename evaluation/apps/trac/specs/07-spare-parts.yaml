name: Parts table on the wiki
url: /timeline
steps:
  - do: Click Wiki in the navigation bar
    expect: {text: Software for the hilltop weather station}
  - do: Follow the SpareParts link
    expect:
      - title: SpareParts
      - The Wind vane row has a Stock of 12
