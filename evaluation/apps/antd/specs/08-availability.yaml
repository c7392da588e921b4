name: Availability switches
url: /
steps:
  - do: Turn on the Available switch for Marten
    expect:
      - text: 11 available now
      - The switch in the Marten row is on
  - do: Badger has broken down, so mark it as unavailable
    expect:
      - text: 10 available now
      - Badger is switched off
