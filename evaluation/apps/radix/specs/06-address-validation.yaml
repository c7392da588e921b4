name: "Address form: blank and malformed input is rejected"
url: /
steps:
  - do: Open the Addresses tab and press Add address
    expect: {role: dialog, name: New address, visible: true}
  - do: Press Save address without filling anything in
    expect:
      - text: Give this address a nickname
      - text: Enter the house and street
      - text: Enter a full UK postcode
  - do: Enter "Allotment" as Nickname, "5 Mill Bank" as Street and "BS7" as Postcode, then press Save address
    expect:
      - The postcode error "Enter a full UK postcode" is still shown
      - no_text: Give this address a nickname
      - {label: Street, value: 5 Mill Bank}
