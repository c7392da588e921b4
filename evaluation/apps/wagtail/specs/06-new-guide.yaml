name: A new guide joins us
url: /admin/snippets/museum/guide/
setup:
  - do: I sign in as curator, my password is brass-compass-9
    expect: {title: Guides}
steps:
  - do: I put Zara Holt ${uid} on the books as a guide who speaks English and has done 3 tours
    expect: I get a confirmation that mentions Zara Holt ${uid}
  - do: I hunt for ${uid} among the guides
    expect:
      - {css: table.listing tbody tr, count: 1}
      - She is down for English and 3 tours
