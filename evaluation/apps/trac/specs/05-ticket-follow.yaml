name: Follow a ticket
url: /report/1
steps:
  - do: Open "Wind rose is drawn upside down"
    expect: {url: /ticket/2}
  - do: Click the Watch button
    expect: {text: Wind rose is drawn upside down}
