name: Nothing under Teaware is sold out
url: /catalogue/
steps:
  - do: Open the Browse store menu and pick Teaware
    expect:
      - title: Teaware
      - {css: article.product_pod, count: 4}
  - do: Set Sort by to Title Z to A
    expect:
      - Glass Teapot comes before Copper Strainer
      - None of the products is marked Unavailable
