name: Browsing by category
url: /
steps:
  - do: Select Cake in Category
    timeout: 15
    expect: Carrot cake is listed
  - do: Select Drinks in Category
    expect: {no_text: Sourdough}
