'true':
  - The Revenue tile shows $480
  - The Orders card shows 17
  - The Revenue card shows +12%
  - No error is shown
  - There are 17 orders
  - There are no errors
'false':
  - The Revenue tile does not show $480
  - There are 3 orders
  - There are errors
  - The Orders tile shows 3%
  - Orders is 3
