name: Email an invoice to an owner in arrears
url: /
steps:
  - do: Open the Actions menu in the Dunlin row
    expect: {text: Mark as settled}
  - do: Choose Email invoice
    expect: {text: Invoice sent to Petra Vasik}
