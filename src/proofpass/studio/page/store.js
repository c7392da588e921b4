// What the page knows: the server's state by panel, and what must outlive a reload.

export const state = { link: 'connecting', refusal: '' };

let draw = () => {};
let isDue = false;
const afterwards = [];

export function drawWith(drawing) {
  draw = drawing;
  redraw();
}

/** Draws the page again, once for all the changes of this moment, and then calls `then`. */
export function redraw(then) {
  if (typeof then === 'function') afterwards.push(then);
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    const due = afterwards.splice(0);
    draw();
    for (const call of due) call();
  });
}

export const focusOn = (id) => redraw(() => document.getElementById(id)?.focus());

/** Text that was typed and is not saved yet. It is kept in the browser, so it outlives the page and the server. */
export const drafts = {
  get: (name) => localStorage.getItem(`draft ${name}`),
  set: (name, text) => localStorage.setItem(`draft ${name}`, text),
  drop: (name) => localStorage.removeItem(`draft ${name}`),
  under: (prefix) => Object.keys(localStorage).filter((key) => key.startsWith(`draft ${prefix}`)).map((key) => key.slice(6)),
};

export const shownPanel = () => sessionStorage.getItem('panel') ?? 'suite';

export function showPanel(name) {
  sessionStorage.setItem('panel', name);
  redraw();
}
