name: What sells best
url: /
steps:
  - do: Put the best selling products at the top
    timeout: 15
    expect:
      - {css: "tbody tr:first-child", contains: "215"}
      - The last row is Brioche
  - do: Hide anything that isn't vegan
    expect:
      - Sourdough tops the list
      - no_text: Brioche
