// Conveniences only: every page works without this script.
"use strict";

const POLL_MILLISECONDS = 1500;
const TYPING_PAUSE_MILLISECONDS = 600;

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

function edit(form) {
  const text = form.querySelector("textarea");
  const gutter = form.querySelector(".gutter");
  const notes = form.querySelector("#notes");
  let timer;

  function number() {
    const wrong = new Set([...notes.querySelectorAll("[data-line]")].map((note) => Number(note.dataset.line)));
    const lines = document.createDocumentFragment();
    text.value.split("\n").forEach((_, at) => {
      const line = lines.appendChild(document.createElement("span"));
      line.textContent = at + 1;
      line.classList.toggle("wrong", wrong.has(at + 1));
    });
    gutter.replaceChildren(lines);
    gutter.scrollTop = text.scrollTop;
    text.setAttribute("aria-invalid", Boolean(notes.querySelector(".failed")));
  }

  async function check() {
    const checked = text.value;
    const body = new URLSearchParams(new FormData(form));
    const reply = await fetch(form.dataset.check, { method: "POST", body }).catch(() => null);
    if (!reply?.ok || reply.redirected) return;
    const markup = await reply.text();
    if (checked !== text.value) return;
    notes.innerHTML = markup;
    number();
  }

  text.addEventListener("scroll", () => (gutter.scrollTop = text.scrollTop));
  text.addEventListener("input", () => {
    number();
    clearTimeout(timer);
    timer = setTimeout(check, TYPING_PAUSE_MILLISECONDS);
  });
  form.addEventListener("submit", () => clearTimeout(timer));
  number();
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
document.querySelectorAll("form[data-check]").forEach(edit);
