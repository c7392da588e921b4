name: Author and licence in the list
url: /
steps:
  - do: User locates @skerry/tickets in the list
    expect: Its author is Pablo Ruiz and its licence is Apache-2.0
  - do: User locates tide-table
    expect: It is described as "High and low water predictions"
