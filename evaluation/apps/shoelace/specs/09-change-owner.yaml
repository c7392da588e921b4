name: Change of ownership shows in the register
url: /
steps:
  - do: From the Actions menu of Little Tern, select Edit details
    expect: {label: Owner, value: Suki Amano}
  - do: Change Owner to Hugo Brandt and save the boat
    expect:
      - text: Hugo Brandt
      - The owner of Blue Tern is Hugo Brandt
