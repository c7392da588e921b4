name: Filter runs by state
url: /v2/runs
steps:
  - do: In the State names dropdown tick Failed, then press Escape to close it
    expect:
      - The count reads 2 Flow runs
      - early-eclair and brisk-bagel are listed, amber-rye is not
  - do: Click early-eclair
    expect: The logs mention that the price list is empty
