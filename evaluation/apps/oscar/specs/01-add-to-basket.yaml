name: A tea can be added to the basket from its own page
url: /catalogue/
steps:
  - do: Open Jasmine Cloud
    expect:
      - {role: heading, name: Jasmine Cloud, visible: true}
      - text: Scented with blossom for five nights
  - do: Click "Add to basket"
    expect:
      - text: Jasmine Cloud has been added to your basket
      - The basket total in the header is £9.80
  - goto: /basket/
    expect:
      - text: Jasmine Cloud
      - The order total is £9.80
