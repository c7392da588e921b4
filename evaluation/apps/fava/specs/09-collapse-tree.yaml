name: Fold and unfold a branch of the account tree
url: /household/trial_balance/
steps:
  - do: Click the little triangle in front of Food
    expect:
      - Groceries and Dining disappear from the table
      - Food still shows 280.60
  - do: Click the triangle beside Food once more
    expect: Groceries is back, with 195.90
