name: Search the blog
url: /
steps:
  - do: Scroll to the bottom of the home page, type century in the search field and click Search
    expect:
      - The page says it found 2 results
      - Spring century report and Autumn century report are listed
  - do: Open Spring century report
    expect:
      - The post is by Marta Quill and has 2 comments
      - Nell Ward's comment reads "The flapjack stop saved me."
