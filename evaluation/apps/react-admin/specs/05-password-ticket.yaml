name: A password ticket opens for editing
url: /
setup:
  - do: Sign in as dana with password tulip-lantern
    expect: {text: Dana Whitlock}
steps:
  - do: Type password in the search box
    expect: {text: 1-2 of 2}
  - do: Open the "Password reset" ticket
    expect: {label: Subject, value: Password reset}
