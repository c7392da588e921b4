name: Saved query with a parameter
url: /parks
steps:
  - do: The user opens the "Trees on a street" query
    expect: A street field is shown under Query parameters
  - do: The user enters a street (e.g., Mill Lane) and presses Run SQL
    expect:
      - The query returns 6 rows
      - The condition of T-128 is fair
