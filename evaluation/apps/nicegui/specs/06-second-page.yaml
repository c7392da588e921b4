name: Paging through the catalogue
url: /
steps:
  - expect: {text: 1–5 of 12}
  - do: Go to the next page of the table
    expect:
      - text: 6–10 of 12
      - The Daily fee for Wallpaper steamer is $7.00
      - The Daily fee for Hammer drill is $15.00
