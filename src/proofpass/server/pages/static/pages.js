// Conveniences only: every page works without this script.
"use strict";

const IDLE_POLL_MILLISECONDS = 5000;
const POLL_MILLISECONDS = 1500;

// `data-live` is "idle" where nothing is under way, though a schedule or a push may bring news at any time.
async function follow(region) {
  let shown = newsIn(region);
  for (;;) {
    const pause = region.dataset.live === "idle" ? IDLE_POLL_MILLISECONDS : POLL_MILLISECONDS;
    await new Promise((resume) => setTimeout(resume, pause));
    if (document.hidden) continue;
    const reply = await fetch(location.href, { headers: { "X-Polling": "yes" } }).catch(() => null);
    const markup = reply && reply.status < 500 && (await reply.text().catch(() => null));
    // The server may be restarting.
    if (!markup) continue;
    const fresh = new DOMParser().parseFromString(markup, "text/html").querySelector("[data-live]");
    // The run has ended, or the session. A list is left as it is, since a form beside it may be half filled in.
    if (!fresh) return region.dataset.live === "reload" && location.reload();
    region.dataset.live = fresh.dataset.live;
    const news = newsIn(fresh);
    if (news === shown || region.querySelector("details[open], input:focus")) continue;
    replaceKeepingFocus(region, fresh);
    shown = news;
  }
}

// Each copy of a form has a new CSRF token and id, which is no news.
function newsIn(region) {
  return region.innerHTML.replace(/name="(csrfmiddlewaretoken|submission)" value="[\w-]+"/g, "");
}

function replaceKeepingFocus(region, fresh) {
  const focused = region.contains(document.activeElement) && document.activeElement;
  const id = focused && (focused.id || focused.closest("tr")?.querySelector("[id]")?.id);
  region.replaceChildren(...fresh.childNodes);
  const links = focused?.href ? [...region.querySelectorAll("a")] : [];
  (document.getElementById(id) ?? links.find((link) => link.href === focused.href))?.focus({ preventScroll: true });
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
