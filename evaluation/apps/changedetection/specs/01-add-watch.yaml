name: Add a watch
url: /
steps:
  - do: Enter http://news.example.test/${uid} in the Web page URL field
  - do: Click Watch
    expect:
      - A "Watch added." message pops up
      - The new URL appears in the list
