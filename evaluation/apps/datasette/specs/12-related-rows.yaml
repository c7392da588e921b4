name: Follow a tree to its inspections
url: /parks/trees
steps:
  - do: In the row for T-107, click the id
    expect: 'We land on the page headed "trees: 7", and the street is Mill Lane'
  - do: Under Links from other tables, follow the 2 rows link
    expect: We should get inspections by Tomas Reyes and Maren Vik, and nothing from Ife Okoro
