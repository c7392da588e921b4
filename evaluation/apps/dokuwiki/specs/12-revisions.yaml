name: An edit shows up in the old revisions
url: /doku.php?id=notes:oven${uid}&do=login
setup:
  - do: Log in as omar, password rye-and-honey-5
    expect: {text: Omar Said}
  - do: Click Create this page, type "Service is due in March" in the text area and click Save
    expect: {text: Service is due in March}
steps:
  - Edit this page
  - do: Replace the text with "Service is due in May", enter "new date" as the edit summary and save
    expect:
      - text: Service is due in May
      - The page no longer says March
  - do: Open Old revisions
    expect:
      - 2 revisions are listed
      - '"new date" comes before "created"'
