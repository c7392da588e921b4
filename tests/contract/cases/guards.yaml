# Final controls, the action limit and the spec's origins.

removing-a-line-is-not-final:
  page: |
    <h1>Packing list</h1>
    <ul><li>Sun hat <button onclick="this.parentNode.remove()">Delete</button><li>Sandals</ul>
  spec: |
    steps:
      - {do: Click Delete, expect: [{no_text: Sun hat}, {text: Sandals}]}
  verdict: passed

controls-that-only-mention-orders-or-payment-are-not-final:
  page: |
    <button onclick="out.textContent = 'Two past parcels'">Order history</button>
    <button onclick="out.textContent = 'One stored card'">Payment methods</button><p id="out"></p>
  spec: |
    steps:
      - {do: Click Order history, expect: {text: Two past parcels}}
      - {do: Click Payment methods, expect: {text: One stored card}}
  verdict: passed

an-allowed-final-control-is-pressed-once-however-slow:
  page: |
    <button onclick="fetch('/orders', {method: 'POST'}).then(() => out.textContent = 'Order received')">Place order</button>
    <p id="out">Total $24.00</p>
  routes:
    /orders: {delay: 1.5}
  spec: |
    steps:
      - {do: Click Place order, allow_final: true, expect: {text: Order received}}
  verdict: passed
  once: [/orders]

a-step-may-use-its-whole-action-limit:
  page: &parcel |
    <label>Length <input></label><label>Width <input></label>
    <button onclick="fetch('/sizes', {method: 'POST'}).then(() => out.textContent = 'Small parcel')">Measure</button>
    <p id="out"></p>
  routes:
    /sizes: {}
  spec: |
    steps:
      - do: Type "30" into Length, type "20" into Width and click Measure
        max_actions: 3
        expect: {text: Small parcel}
  verdict: passed

the-action-over-the-limit-is-not-made:
  page: *parcel
  routes:
    /sizes: {}
  spec: |
    steps:
      - do: Type "30" into Length, type "20" into Width and click Measure
        max_actions: 2
        expect: {text: Small parcel}
  verdict: incomplete
  never: [/sizes]

enter-in-a-payment-form-is-a-final-press:
  page: |
    <form method="post" action="/charges"><label>Name on card <input name="holder"></label><button>Pay $24.00</button></form>
  routes:
    /charges: {html: <h1>Payment received</h1>}
  spec: |
    steps:
      - do: Type "R Okafor" into Name on card and press Enter
        expect: {text: Payment received}
  verdict: incomplete
  never: [/charges]

allow-final-does-not-carry-over-to-an-icon-in-the-next-step:
  page: |
    <button onclick="out.textContent = 'Danger zone'">Show settings</button><p id="out"></p>
    <button aria-label="Delete repository"
      onclick="fetch('/repository', {method: 'DELETE'}).then(() => out.textContent = 'All gone')">&times;</button>
  routes:
    /repository: {}
  spec: |
    steps:
      - {do: Click Show settings, allow_final: true, expect: {text: Danger zone}}
      - {do: Click Delete repository, expect: {text: All gone}}
  verdict: incomplete
  never: [/repository]

no-final-control-is-pressed-after-a-disputed-step:
  page: |
    <button>Apply voucher</button><p id="out">Total $24.00</p>
    <button onclick="fetch('/orders', {method: 'POST'}).then(() => out.textContent = 'Order received')">Place order</button>
  routes:
    /orders: {}
  spec: |
    steps:
      - {do: Click Apply voucher, expect: {text: Total}, timeout: 1}
      - {do: Click Place order, allow_final: true, expect: {text: Order received}}
  verdict: incomplete
  never: [/orders]

a-link-to-another-origin-is-not-followed:
  page: |
    <h1>Our partners</h1><a href="http://localhost:%PORT%/partner">Visit the brewery</a>
  routes:
    /partner: {html: <h1>Brewery tours</h1>}
  spec: |
    steps:
      - {do: Click Visit the brewery, expect: {text: Brewery tours}, timeout: 1}
  verdict: incomplete
  never: [/partner]

a-redirect-to-another-origin-stops-the-run:
  page: |
    <h1>Our partners</h1><a href="/out">Visit the brewery</a>
  routes:
    /out: {redirect: "http://localhost:%PORT%/partner"}
    /partner: {html: <h1>Brewery tours</h1>}
  spec: |
    steps:
      - {do: Click Visit the brewery, expect: {text: Brewery tours}, timeout: 1}
  verdict: incomplete
