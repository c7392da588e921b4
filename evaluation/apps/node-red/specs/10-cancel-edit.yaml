name: Cancel an edit
url: /
steps:
  - do: The tester double-clicks the node "Morning reading".
    expect: The "Edit inject node" panel should open.
  - do: The tester enters "Dawn reading" in the "Name" field.
  - do: The tester clicks "Cancel".
    expect:
      - The panel should close.
      - "\"Morning reading\" should no longer appear on the canvas."
