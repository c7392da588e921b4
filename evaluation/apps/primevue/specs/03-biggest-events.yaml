name: Largest events come first when sorted by head count
url: /
steps:
  - do: Click the Guests column header
    expect: Yarrow Architects is in the first row of the table
  - do: Click the Guests column header again
    expect:
      - The Guests column is sorted in descending order
      - Okafor Wedding is listed above Harbour Trust Gala
