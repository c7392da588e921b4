name: A clerk registers a new boat
url: /
vars:
  boat: Curlew ${uid}
steps:
  - do: Click Add boat
    expect: The New boat dialog is open
  - do: Enter ${boat} as the boat name, choose Yuki Mori as the owner and East as the pontoon, set the length to 10.2, then save
    expect:
      - text: ${boat} added to the register
      - The row for ${boat} shows Yuki Mori, East and 10.2
      - {role: dialog, visible: false}
