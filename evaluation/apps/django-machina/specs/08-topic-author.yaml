name: Who started a topic
url: /accounts/login/
vars: {password: runner-beans-42}
setup:
  - do: Log in as marta with password ${password}
steps:
  - do: I go into the Fruit forum
    expect: Two topics are listed
  - do: I open "Pruning an old pear tree"
    expect:
      - The opening post says "It has not been touched for ten years."
      - The opening post was written by idris
