name: Search the watches
url: /
steps:
  - do: Click the magnifying glass in the sidebar
    expect: A Search dialog opens
  - do: Type prices and hit Enter
    expect:
      - Tyre prices is in the results
      - Brake parts is in the results too
