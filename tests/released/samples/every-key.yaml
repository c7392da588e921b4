version: 1
name: Every key
feature: Cart
tags: [smoke, cart]
url: /shop
login: customer
users: {bob: {login: admin}, guest: {}}
data: [{item: Bud Vase}]
vars:
  email: ada@example.com
  otp: {totp: SAMPLE_TOTP_KEY}
viewport: 800x600
device: Pixel 7
locale: de-DE
timezone: Europe/Berlin
headers: {X-Sample: spec}
basic_auth: {username: ada, password: {secret: SAMPLE_PASSWORD}}
allowed_origins: [https://help.example.com]
allowed_errors: [Script error]
oracles: {claims: fail, masks: ["#advert"]}
setup:
  - {do: Click No thanks, optional: true, timeout: 1}
steps:
  - Fill Code with ${otp}
  - use: add
    with: {product: "${item}"}
    as: bob
    expect: The cart badge shows 1
    remember: {count: {testid: badge, pattern: '(\d+)'}}
  - mail: {to: "${email}", subject: Welcome, open: Confirm}
  - mail: {to: "${email}", code: pin}
  - goto: /cart
    remember:
      order: the order number
      total: {words: the total}
      first: {role: heading, name: Order}
      town: {label: Town}
      line: {css: .line}
  - do: Click Place order
    allow_final: true
    max_actions: 2
    expect:
      - {text: "16.20", in: Summary}
      - no_text: "$${literal}"
      - url: /orders
      - title: Orders
      - not: {unchanged: true}
      - {css: h1, contains: Thanks}
      - {css: b, matches: '^\d+$'}
      - {testid: line, count: 010}
      - {role: button, name: Print, visible: yes}
      - {role: link, enabled: false}
      - {label: Town, value: no}
      - {label: Gift, checked: true}
      - {label: Note, focused: true}
      - listed: Mug
      - not_listed: Jug
      - rows: at least 2
      - order: [Mug, Vase]
      - only: [Mug]
      - {sorted_by: Price, direction: descending}
      - {row: Mug, column: Price, more_than: "9"}
      - {position: last, column: Due, less_than: 2031-04-01}
      - {field: Total, at_least: "25"}
      - {field: Tax, at_most: "5"}
      - {field: Name, starts_with: Ada}
      - {field: Name, ends_with: Lovelace}
      - {field: Total, computed: Subtotal + Tax}
      - {testid: badge, change: +1, from: "5"}
      - rows_change: -1
      - message: was placed
      - {error: required, about: Phone}
      - no_error: true
      - dialog: Thank you
      - status: 2xx
      - {request: POST /api/orders, status: 201}
      - {download: "*.csv", row: Mug, column: Amount, equals: "30"}
      - consistent: totals
      - claims: true
      - {accessible: true, level: A, impact: serious}
      - {picture: receipt, masks: [.date]}
teardown:
  - goto: /orders
