name: "Promotions: KETTLE10 gives 10% off, an unknown code gives nothing"
url: /catalogue/cast-iron-teapot_6/
vars:
  code: KETTLE10
setup:
  - do: Press Add to basket
    expect: {text: has been added to your basket}
steps:
  - goto: /basket/
    expect: Order total is £42.00
  - do: Click "I have a voucher code...", enter KETTLE50 and press Add voucher
    expect:
      - text: No voucher found with code 'KETTLE50'
      - Order total is still £42.00
  - do: Open the voucher form again and add the code ${code}
    expect:
      - text: Voucher '${code}' added to basket
      - The Kettle club row shows -£4.20
      - Order total is £37.80
