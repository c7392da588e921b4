name: Policy sections start closed and open on request
url: /
steps:
  - do: Click the Membership tab
    expect:
      - text: Late returns
      - no_text: double the daily fee
  - do: Expand "Late returns"
    expect:
      - text: Each late day costs double the daily fee.
      - The page does not mention Saturdays
