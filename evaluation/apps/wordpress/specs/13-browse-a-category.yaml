name: Browse the ride reports
url: /
steps:
  - do: Click Ride reports in the Categories list in the footer
    expect:
      - Night ride to the coast is listed
      - Indexing your gears is not listed
  - do: Click on Autumn century report
    expect:
      - The post says "A headwind all the way to Sedge End."
      - It was published on March 12, 2024
