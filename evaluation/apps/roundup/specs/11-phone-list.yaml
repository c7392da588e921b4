name: Look up a colleague's number
url: /tracker/
steps:
  - do: Get into the tracker as admin (password amber-kettle-7)
    expect: {text: "Hello, admin"}
  - do: Bring up the list of everyone who has an account
    expect:
      - text: Mira Kovac
      - Tomas Lind can be reached on 555-0141
