name: Term dates and refunds
url: /
steps:
  - Open the Settings tab
  - do: Expand "Term dates"
    expect:
      - The page says the autumn term starts on 8 September
      - text: Fees are refunded up to 10 days before a course
