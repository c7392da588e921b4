name: Delete a watch
url: /
setup:
  - do: Enter http://news.example.test/${uid} as the Web page URL and press Watch
steps:
  - do: Tick the checkbox of the http://news.example.test/${uid} row.
    expect: Bulk action buttons appear, including Pause and Delete.
  - do: Click Delete.
    allow_final: true
    expect: Dialog asks "Are you sure you want to delete the selected watches?"
  - do: Confirm with Delete in the dialog.
    allow_final: true
    expect:
      - Row for ${uid} is gone.
      - Tyre prices still there.
