# Quantities, and what stands beside a cart without being in it.

by-gives-a-difference-and-the-number-counts-at-once:
  page: &cart |
    <main><h1>Your cart</h1><p id="said" role="status"></p>
    <ul><li><b>Canvas Cap</b> <input type="number" aria-label="Quantity" value="3"
      onchange="total.textContent = '$' + this.value * 10"> <button onclick="this.parentNode.remove()">Remove</button>
    <li><b>Leather Belt</b> <button onclick="later.append(this.parentNode)">Save for later</button></ul>
    <p>Subtotal: <span id="total">$30</span></p>
    <section><h2>Saved for later</h2><ul id="later"></ul></section>
    <section><h2>You may also like</h2><div><h3>Wool Socks</h3>
    <button onclick="said.textContent = 'Wool Socks added to cart'">Add to cart</button></div></section></main>
  spec: |
    steps:
      - {do: Increase the quantity of Canvas Cap by 2, expect: The subtotal is $50}
      - {do: Decrease the quantity of Canvas Cap by 1, expect: The subtotal is $40}
      - {do: Change the quantity of Canvas Cap to 1, expect: The subtotal is $10}
  verdict: passed

one-of-several-is-not-all-of-them:
  page: *cart
  spec: |
    steps:
      - {do: Remove one Canvas Cap, expect: The subtotal is $20, timeout: 0.3}
  verdict: incomplete

what-is-saved-for-later-has-left-the-cart:
  page: *cart
  spec: |
    steps:
      - {do: Click Save for later, expect: Leather Belt is no longer in the cart}
  verdict: passed

a-recommendation-is-not-in-the-cart:
  page: *cart
  spec: |
    steps:
      - {do: Click Add to cart, expect: Wool Socks is in the cart, timeout: 0.3}
  verdict: [failed, incomplete]
  step: 1

a-toast-puts-nothing-in-the-cart:
  page: *cart
  spec: |
    steps:
      - {do: Click Add to cart, expect: The cart contains "Wool Socks", timeout: 0.3}
  verdict: incomplete
