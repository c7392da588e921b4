// Both designs use this script. It finds its elements by data attributes, never by class or label.

function announce(text, { problem = false } = {}) {
  const notice = document.querySelector("[data-notice]");
  notice.textContent = text;
  notice.toggleAttribute("data-problem", problem);
}

function showCart(cart) {
  for (const element of document.querySelectorAll("[data-figure]")) {
    element.textContent = cart[element.dataset.figure] ?? element.textContent;
  }
  for (const element of document.querySelectorAll("[data-line-total]")) {
    element.textContent = cart.lines[element.dataset.lineTotal] ?? element.textContent;
  }
  if (cart.percent_off) document.querySelector("[data-discount]")?.removeAttribute("hidden");
}

// Posts a form as JSON. Resolves to the reply, which has an `error` if the write failed.
async function post(form) {
  try {
    const response = await fetch(form.action, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(Object.fromEntries(new FormData(form))),
    });
    return await response.json();
  } catch {
    return { error: "The shop could not be reached" };
  }
}

const handlers = {
  async cart(form) {
    const reply = await post(form);
    if (reply.error) return announce(reply.error, { problem: true });
    showCart(reply.cart);
    announce(reply.message);
  },

  async order(form) {
    const reply = await post(form);
    if (reply.error && !form.hasAttribute("data-ignore-errors")) return announce(reply.error, { problem: true });
    if (reply.cart) showCart(reply.cart);
    document.querySelector("[data-before-order]").hidden = true;
    document.querySelector("[data-after-order]").hidden = false;
  },

  async signup(form) {
    const next = form.elements.next.value;
    const reply = await post(form);
    if (reply.error) return announce(reply.error, { problem: true });
    location.assign(next);
  },
};

for (const form of document.querySelectorAll("form[data-handler]")) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handlers[form.dataset.handler](form);
  });
}

for (const select of document.querySelectorAll("select[data-submits]")) {
  select.addEventListener("change", () => select.form.requestSubmit());
}
