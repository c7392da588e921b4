// Conveniences only: every page works without this script.
"use strict";

const POLL_MILLISECONDS = 1500;

async function follow(region) {
  let shown = region.innerHTML;
  while ("live" in region.dataset) {
    await new Promise((resume) => setTimeout(resume, POLL_MILLISECONDS));
    if (document.hidden) continue;
    const reply = await fetch(location.href).catch(() => null);
    // The server may be restarting.
    if (!reply || reply.status >= 500) continue;
    const fresh = new DOMParser().parseFromString(await reply.text(), "text/html").getElementById("live");
    const hasEnded = !fresh || !("live" in fresh.dataset);
    if (!fresh || (hasEnded && region.dataset.live === "reload")) return location.reload();
    // Each copy of a form has a new CSRF token and id, which is no news.
    const news = fresh.innerHTML.replace(/name="(csrfmiddlewaretoken|submission)" value="[\w-]+"/g, "");
    if (news !== shown) replaceKeepingFocus(region, fresh);
    shown = news;
    if (hasEnded) return;
  }
}

function replaceKeepingFocus(region, fresh) {
  const focused = region.contains(document.activeElement) && document.activeElement;
  const id = focused && (focused.id || focused.closest("tr")?.querySelector("[id]")?.id);
  region.replaceChildren(...fresh.childNodes);
  if (id) document.getElementById(id)?.focus({ preventScroll: true });
}

document.addEventListener("submit", (event) => {
  const question = event.target.dataset.confirm;
  if (question && !confirm(question)) event.preventDefault();
});

// The second half of a double click would abandon the first answer with its cookie, or press a button of the next page.
document.addEventListener("click", (event) => {
  if (event.detail > 1 && event.target.closest("form button")) event.preventDefault();
});

// Whoever comes Back to a page and sends its form again means to.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted) document.getElementsByName("submission").forEach((id) => (id.value += "-"));
});

document.addEventListener("click", async ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(target);
  if (!target.dataset.copy) return;
  const field = document.getElementById(target.dataset.copy);
  field.select();
  // Without TLS there is no clipboard, and the selection has to do.
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(field.value);
  target.textContent = "Copied";
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

document.querySelectorAll("[data-live]").forEach(follow);
