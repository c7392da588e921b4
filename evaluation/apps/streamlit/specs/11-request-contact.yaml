name: A request with contact details
url: /
steps:
  - do: Choose "Cake requests" under "Go to"
    timeout: 15
    expect: The "Add request" button is visible
  - Fill in "Customer name" with "Otto" and "Phone number" with "555 0142"
  - do: Click "Add request"
    expect: {text: Request added for Otto}
