name: Second attempt at logging in
url: /doku.php?do=login
steps:
  - do: Username jonas, Password wholemeal, press Enter
    expect:
      - text: Sorry, username or password was wrong
      - Username still contains jonas
  - do: Password rye-and-honey-5, tick Remember me, hit the Log In button
    expect:
      - Log Out link is shown
      - {css: "#dokuwiki__usertools", contains: Jonas Beck}
