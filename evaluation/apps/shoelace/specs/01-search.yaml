name: Search finds boats by owner
url: /
steps:
  - do: Type Holt into the Search box
    expect:
      - The table lists Avocet and Morning Star
      - no_text: Kittiwake
      - {testid: summary, equals: Showing 2 of 7 boats}
  - do: Replace the search text with Albatross
    expect: {text: No boats match}
