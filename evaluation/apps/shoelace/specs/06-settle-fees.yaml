name: squaring up a visitor's bill
url: /
steps:
  - do: Idris has squared up for Blue Tern, so mark it settled from its actions
    expect:
      - Blue Tern now shows as Settled
      - Morning Star still has £126 due
