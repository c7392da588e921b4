name: A new annual berth holder can be registered
url: /
vars:
  boat: Grey Plover
steps:
  - do: Click Register boat
    expect: The New boat dialog is open
  - Enter ${boat} as the boat name, Nadia Ferro as the owner and 8.7 as the length
  - do: Select Quay in the Pontoon drop-down and choose the Annual stay
    expect: {role: radio, name: Annual, checked: true}
  - do: Click Save boat
    expect:
      - text: ${boat} registered
      - The ${boat} row shows Quay and 8.7 m
      - text: Showing 8 of 8 boats
