name: Run a query
url: /
steps:
  - do: Open the Query page
    expect: The query editor and a Submit button are displayed
  - do: Type "SELECT payee, sum(number) AS spent WHERE account ~ 'Groceries' GROUP BY payee" in the query editor and click Submit
    expect:
      - The result table has the columns payee and spent
      - The Green Basket row shows 184.30
