name: Create a variable and change its value
url: /v2/variables
steps:
  - do: User clicks the + button next to the Variables title
    expect: The New Variable dialog opens
  - do: User enters the name salt_${uid} and the value 18, then clicks Create
    expect: A toast says "Variable created" and salt_${uid} appears in the table
  - do: User opens the three-dots menu in the salt_${uid} row and chooses Edit
    expect: The Name field is prefilled with salt_${uid}
  - do: User replaces the value with 21 and saves
    expect: The row for salt_${uid} now shows 21
