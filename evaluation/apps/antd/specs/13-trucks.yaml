name: Counting the trucks
url: /
steps:
  - do: Add a vehicle with name Mammoth, type Truck and depot Bristol
    expect: {text: Mammoth added}
  - do: Filter by type Truck
    expect:
      - Mammoth is listed
      - The table shows 3 vehicles
