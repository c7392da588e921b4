name: tool comes back
url: /
steps:
  - do: go to loans
    expect: {text: "Open loans: 3"}
  - do: click Return
    expect: {text: "Open loans: 2"}
