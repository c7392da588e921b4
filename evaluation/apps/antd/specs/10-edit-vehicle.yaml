name: Moving a truck to another depot
url: /
steps:
  - do: I edit Bison
    expect:
      - {role: textbox, name: Name, value: Bison}
      - {role: radio, name: Truck, checked: true}
  - do: I change the depot to Glasgow and the mileage to 157250, then save
    expect:
      - text: Bison updated
      - Bison's depot is Glasgow
      - Badger's depot is still Leeds
      - text: "157,250"
