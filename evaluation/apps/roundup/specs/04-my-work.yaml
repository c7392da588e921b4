name: What is on Mira's plate
url: /tracker/
setup:
  - do: I log in as mira, password paper-lantern-3
    expect: {text: "Hello, mira"}
steps:
  - do: I pull up the issues that are mine
    expect:
      - There are three of them
      - no_text: Invoice PDF has the wrong VAT rate
  - do: I take a look at the one about the checkout
    expect:
      - text: Seen with 40 items
      - It is marked critical
