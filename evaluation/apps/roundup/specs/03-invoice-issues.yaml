name: Status of the invoice issues
url: /tracker/
steps:
  - do: Search for invoice
    expect:
      - no_text: Logo is blurry on tablets
      - The issue "Invoice PDF has the wrong VAT rate" has the status testing
  - do: Click Show All
    expect: {text: Logo is blurry on tablets}
