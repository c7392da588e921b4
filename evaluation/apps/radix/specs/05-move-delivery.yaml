name: Customer moves a delivery to another day
url: /
steps:
  - do: Click the Deliveries tab
    expect: The table has 5 deliveries
  - do: Open the options menu for 11 May and click Change date
    expect: A dialog asks for the new date
