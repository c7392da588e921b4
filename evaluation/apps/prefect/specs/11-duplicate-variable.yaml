name: A variable name cannot be used twice
url: /v2/variables
steps:
  - do: Try to add a variable called head_baker with the value 5
    expect:
      - The dialog stays open
      - An error explains that a variable with the name 'head_baker' already exists
  - do: Close the dialog and search for head_baker
    expect: Its value is still "Rosalind"
