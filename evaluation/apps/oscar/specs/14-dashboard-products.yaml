name: "Back office: find products by title"
url: /accounts/login/
setup:
  - do: Log in with email manager@example.com and password stockroom-key-51
    expect: {role: link, name: Dashboard, visible: true}
steps:
  - goto: /dashboard/
    expect: {text: Welcome manager@example.com}
  - do: Go to Catalogue > Products
    expect:
      - url: /dashboard/catalogue/
      - The products table has 9 rows
  - do: Type Teapot into Product title and hit Search
    expect:
      - The products table has 2 rows
      - The UPC of Glass Teapot is HL107
      - Every row has the product type Equipment
      - {label: Product title, value: Teapot}
