name: Sort the lighthouses by height
url: /index.php?title=List_of_lighthouses
steps:
  - do: Look at the table
    expect: 5 lighthouses listed
  - do: Click Height (m) header
    expect: Old Harbour Light is the first row
  - do: Click it again
    expect:
      - Table sorted by height, highest first
      - Gannet Rock Light on top, height 41
