name: Insert a part, fix its quantity, delete it
url: /index.php?route=/sql&db=workshop&table=parts
vars: {password: slack-tide-42}
setup:
  - do: Log in as dba with password ${password}
steps:
  - do: Open the Insert tab. In the first form put "Shackle ${uid}" as the value for name and 12 for quantity, then hit Go
    expect: You get a "1 row inserted." message
  - do: Head over to Browse
    expect: Shackle ${uid} is there with quantity 12
  - do: Double-click the quantity of that row, change it to 30 and press Enter
    expect: The quantity of Shackle ${uid} is now 30
  - do: Click Delete on the Shackle ${uid} row
    expect: A popup asks whether you really want to execute the DELETE
  - do: Confirm with OK
    allow_final: true
    expect: Shackle ${uid} is gone from the grid, but Bilge pump is still there
