name: Send a suggestion
url: /parks
steps:
  - do: Click "Send a suggestion"
  - do: Enter ${uid} as the author and "More benches please" as the message, then click "Run SQL"
    expect: A confirmation says "Thank you, your suggestion was recorded"
  - do: Go to /parks/suggestions?author=${uid}
    expect: The row for ${uid} has the message "More benches please"
