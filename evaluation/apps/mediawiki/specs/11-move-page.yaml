name: Rename a page
url: /index.php?title=Special:UserLogin
vars: {password: wick-and-brass-44}
setup:
  - do: Log in as Isla with password ${password}
  - do: Search for "Buoy ${uid}" and click the red link "Buoy ${uid}"
  - do: Type "A green buoy." in the text area and click "Save page"
steps:
  - do: Open the More menu next to the search box and choose Move
    expect: The page Move Buoy ${uid} is displayed
  - do: Change the new title to Beacon ${uid} and click Move page
    expect: Move succeeded is displayed, along with a note that a redirect has been created
  - do: Search for Buoy ${uid}
    expect:
      - You land on Beacon ${uid}
      - The text A green buoy. is still there
