name: Add a course
url: /
steps:
  - do: Click "New course"
    expect: {role: dialog, name: New course, visible: true}
  - Type "Haiku ${uid}" in Title, select Japanese as the Language, choose the level Advanced and set Seats to 9
  - do: Click Save
    expect:
      - text: Course created
      - The dialog is closed
      - The row "Haiku ${uid}" shows Japanese, Advanced and 9
