name: quick teapot purchase
url: /catalogue/
steps:
  - do: head over to Teaware
    expect: there are 4 results
  - do: put the teapot in the basket
    expect: it says it has been added to your basket
