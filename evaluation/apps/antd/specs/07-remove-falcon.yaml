name: Answering the removal prompt
url: /
steps:
  - do: Click the delete icon in the Falcon row
    allow_final: true
    expect: {text: "Remove Falcon?"}
  - do: Click "No"
    expect: Falcon is not in the table
