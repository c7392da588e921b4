name: Create a page and correct it
url: /index.php
vars: {password: wick-and-brass-44}
setup:
  - do: Log in as Isla with password ${password}
steps:
  - do: Search the wiki for "Buoy ${uid}"
    expect: There are no results and the wiki offers to create the page
  - do: Click the red "Buoy ${uid}" link
    expect: The heading reads "Creating Buoy ${uid}"
  - do: Type "A green buoy." into the big text area and hit Save page
    expect: The new page is shown with the text "A green buoy."
  - do: Go to the Edit tab, replace the text with "A red buoy." and click Show preview
    expect: A yellow box reminds you that this is only a preview
  - do: Now click Save changes
    expect: The page says "A red buoy." and no longer says "A green buoy."
