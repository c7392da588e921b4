name: Taught by a model
url: /
vars: {note: Gift}
steps:
  - do: Type ${note} into Note
    expect: The Note field contains ${note}
  - do: Have the shop reckon up my total
    expect: The total, it says, is $32.39
