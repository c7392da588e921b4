name: Run a custom query, then a broken one
url: /parks
steps:
  - do: Replace the text in the SQL editor with "select name from species where id = 5" and click Run SQL
    expect: One row is returned, Ginkgo
  - do: Change the query to "select * from shrubs" and run it
    expect: 'An error is displayed stating "no such table: shrubs"'
