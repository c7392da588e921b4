name: The highest rents
url: /
steps:
  - do: Click the Rent column header
    expect: {css: "#members tbody tr:first-child", contains: Femi Adeyemi}
  - do: Click it again
    expect:
      - Quentin Shaw is in the first row
      - Milo Grant is listed above Callum Reid
