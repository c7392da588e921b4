name: Add a global concurrency limit and remove it again
url: /v2/concurrency-limits
steps:
  - do: Click the plus icon beside Global Concurrency Limits. Enter mixer-${uid} as Name and 7 as Concurrency Limit. Save.
    expect: '"Limit created" notification is displayed.'
  - do: Search for mixer-${uid}.
    expect: The Limit column shows 7 for mixer-${uid}.
  - do: Pick Delete from the menu at the end of its row.
    allow_final: true
    expect: A confirmation dialog asks whether to delete mixer-${uid}.
  - do: Confirm with Delete.
    allow_final: true
    expect: The page says no global concurrency limits match your search.
