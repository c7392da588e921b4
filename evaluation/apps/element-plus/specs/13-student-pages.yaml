name: Leaf through the students
url: /
steps:
  - do: Let's see who is enrolled, over on Students
    expect: {text: Total 12}
  - do: Go to the next page
    expect:
      - Farid Haddad's balance is $210.00
      - no_text: Alma Reyes
  - do: Skip to the last page
    expect: Just two students are shown
