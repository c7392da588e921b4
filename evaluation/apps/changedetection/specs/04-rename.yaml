name: Give a watch a title
url: /
setup:
  - do: Type http://news.example.test/${uid} into Web page URL and click Watch
steps:
  - do: Click Edit on the row for http://news.example.test/${uid}
    expect: The edit form opens on the General tab
  - do: Set Title to "News ${uid}" and save
    expect:
      - '"Updated watch." is shown'
      - The list has a watch called "News ${uid}"
