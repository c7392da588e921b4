name: Add an address with an afternoon slot
url: /
vars:
  nickname: Office ${uid}
steps:
  - Switch to the Addresses tab
  - Click Add address
  - Fill in nickname ${nickname}, street 14 Quay Parade and postcode bs8 4rw
  - do: Set the time slot to Afternoon and save the address
    expect:
      - The New address dialog is closed
      - text: 14 Quay Parade, BS8 4RW
      - The ${nickname} card says Afternoon slot
