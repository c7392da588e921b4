name: Leave a note on an account
url: /household/journal/
steps:
  - do: Press the plus sign in the side menu and switch the dialog to Note
  - do: Put Assets:Petty in Account and write "Counted the tin ${uid}" in the text area below
  - do: Save it
    expect: Adding the note worked
  - do: Refresh the page
    expect: The journal contains "Counted the tin ${uid}"
