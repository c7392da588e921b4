name: Delete a guide
url: /admin/snippets/museum/guide/add/
vars:
  guide: Yann Leroy ${uid}
setup:
  - do: Sign in as curator with password brass-compass-9
    expect: {title: "New: Guide"}
  - do: Enter ${guide} as the Name, select English as the Language and click Save
    expect: {text: "${guide}"}
steps:
  - goto: /admin/snippets/museum/guide/?q=${uid}
    expect: Exactly one guide is listed
  - do: Open the "More options" menu for ${guide} and choose Delete
    allow_final: true
    expect: {text: Are you sure you want to delete this guide}
  - do: Click "Yes, delete"
    allow_final: true
    expect: A message says that the guide was deleted
