name: Finance packages are hidden from visitors
url: /
steps:
  - do: Check the header
    expect: There is a Login button
  - do: Look through the packages without logging in
    expect: '@skerry/tickets is there, but @finance/fares isn''t'
