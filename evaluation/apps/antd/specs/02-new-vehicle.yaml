name: Adding a van
url: /
vars:
  van: Heron ${uid}
steps:
  - do: Click "Add vehicle"
    expect: A dialog titled "New vehicle" is open
  - Enter "${van}" as the Name, choose Van as the Type and select Norwich from the Depot dropdown
  - Set Mileage to 1500 and Next service to 2031-09-15
  - do: Click Save
    expect:
      - text: ${van} added
      - text: Total 14 vehicles
      - The ${van} row contains Van, Norwich and 2031-09-15
      - {css: "tbody tr:first-child", contains: "1,500"}
