name: Write a new page
url: /doku.php?id=notes:${uid}
setup:
  - do: Log in as jonas with password rye-and-honey-5
    expect: {text: Jonas Beck}
steps:
  - do: Click "Create this page"
    expect: The Save button is visible
  - do: Type "Order more **poppy seeds** today" into the editor and click Preview
    expect: {css: .preview strong, equals: poppy seeds}
  - do: Set the Edit summary to "shopping note", then Save
    expect:
      - The page says "Order more poppy seeds today"
      - no_text: This topic does not exist yet
