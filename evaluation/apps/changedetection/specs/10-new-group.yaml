name: Create a group
url: /tags/list
steps:
  - do: The user types a tag name (e.g., Club ${uid}) and clicks Save
    expect: Club ${uid} is added to the table with 0 watches
  - do: The user goes back to the watch list by clicking the CDIO logo
    expect: Club ${uid} is shown among the groups above the list
