name: Filter the palette
url: /
steps:
  - do: Type link in the filter nodes box above the palette
    expect:
      - The palette shows link in, link call and link out
      - The inject node is no longer in the palette
  - do: Clear the filter with the little x
    expect: inject and debug are back in the palette
