name: Boats can be sorted by length
url: /
steps:
  - expect: The first boat in the table is Avocet
  - do: Under Sort by, pick Longest first
    expect:
      - The last boat in the table is Little Tern
      - Kittiwake is listed above Morning Star
