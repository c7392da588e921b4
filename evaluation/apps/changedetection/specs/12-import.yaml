name: Import a list of addresses
url: /imports/import
steps:
  - do: Paste http://news.example.test/${uid}-import into the big text box on the URL List tab
  - do: Press "Import"
    expect:
      - We're taken back to the watch list, with a message that 1 was imported and 0 skipped
      - http://news.example.test/${uid}-import is listed
