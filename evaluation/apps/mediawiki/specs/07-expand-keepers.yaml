name: Expand and collapse the table of keepers
url: /index.php?title=Keepers
steps:
  - do: Check the table when the page has loaded
    expect: Magnus Orr is not visible
  - do: Click [Expand] in the table header
    expect:
      - Three keepers are shown
      - Edith Crane has 18 years of service
      - The link changes to Collapse
  - do: Click [Collapse]
    expect: Edith Crane is hidden again
