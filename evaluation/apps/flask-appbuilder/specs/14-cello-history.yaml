name: cello repair history
url: /login/
setup:
  - do: log in with nora / rosin-and-reeds
    expect: the top bar shows Nora Quist
steps:
  - do: get to the instrument list and pull up the cello's details
    expect: it belongs to Canal Street
  - do: check its repairs tab
    expect:
      - both the bridge job and the bow job show up
      - Rehair the bow cost 70
      - no_text: Replace two pads
