name: An invalid address is refused
url: /
steps:
  - do: Given I am on the watch list
  - do: When I enter "not a url" as the web page URL and press the Watch button
    expect:
      - Then I see the error "Watch protocol is not permitted or invalid URL format"
      - And there is no "not a url" row in the table
