// The editor of a scenario: line numbers, notes as one types, and no text lost on the way.
"use strict";

const TYPING_PAUSE_MILLISECONDS = 600;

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

// Asks before leaving, and keeps a draft in the tab for when the form does not arrive, as after being signed out.
function keep(form) {
  const { text, based_on: basedOn } = form.elements;
  const offer = form.querySelector("#draft");
  const draft = JSON.parse(sessionStorage.getItem(location.pathname));
  const isUnsaved = () => "unsaved" in form.dataset || text.value !== text.defaultValue;
  let isSending = false;

  function store() {
    isSending = false;
    if (!isUnsaved()) return sessionStorage.removeItem(location.pathname);
    sessionStorage.setItem(location.pathname, JSON.stringify({ text: text.value, basedOn: basedOn.value }));
  }

  offer.hidden = !draft || draft.text === text.value;
  offer.querySelector("button").addEventListener("click", () => {
    text.value = draft.text;
    basedOn.value = draft.basedOn;
    offer.hidden = true;
    text.dispatchEvent(new Event("input"));
    text.focus();
  });
  text.addEventListener("input", store);
  form.addEventListener("submit", () => {
    isSending = true;
    sessionStorage.setItem("sent", location.pathname);
  });
  addEventListener("beforeunload", (event) => isUnsaved() && !isSending && event.preventDefault());
  if (isUnsaved()) store();
}

// A form has arrived if the answer is a page of the project. It is then saved, or back in the editor.
function forgetSentDraft() {
  const sent = sessionStorage.getItem("sent");
  sessionStorage.removeItem("sent");
  if (sent && document.querySelector(".tabs")) sessionStorage.removeItem(sent);
}

forgetSentDraft();
for (const form of document.querySelectorAll("form[data-check]")) {
  edit(form);
  keep(form);
}
