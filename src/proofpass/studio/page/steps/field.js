// A field for a line's words. While it is typed in, their meaning is outlined, and the page's own names are offered.

import { h, sentence } from '../dom.js';
import { ask, newestOnly } from '../link.js';
import { redraw, state } from '../store.js';

const MOST_OFFERS = 6;
const SHORTEST_START = 2;

let meaning = null;
let names = [];
let offers = null;
let explainedAt = '';

const explain = newestOnly(async (id, asked) => {
  const found = await ask('steps/explain', asked).catch((error) => ({ outcome: 'undecided', checks: [], problem: error.message }));
  meaning = found && { id, ...found };
  redraw();
});

const runsPlace = () => [state.steps.position, state.steps.is_running].join();

export const meaningOf = (id) => (meaning?.id === id ? meaning : null);

export function drawDecided({ outcome, checks, problem }) {
  return h('ul', { key: 'decided', class: 'decided' },
    checks.map((check) => h('li', { class: check.outcome },
      h('b', {}, check.outcome), ` ${check.expected}`, check.seen && h('span', { class: 'seen' }, `Saw: ${check.seen}`))),
    problem && h('li', { class: checks.length ? 'undecided' : outcome },
      h('b', {}, outcome === 'held' ? 'would' : 'undecided'), ` ${outcome === 'held' ? problem : sentence(problem)}`));
}

// The longest run of words before the caret that begins a name, and the names that it begins.
function offersFor(id, text, caret) {
  const isQuoting = text.slice(0, caret).split('"').length % 2 === 0;
  const starts = isQuoting ? [text.lastIndexOf('"', caret - 1) + 1] : [...text.slice(0, caret).matchAll(/(?<=\s)\S/g)].map(({ index }) => index);
  for (const from of starts) {
    const typed = text.slice(from, caret).toLowerCase();
    const fits = ({ text: name }) => name.toLowerCase().startsWith(typed) && name.length > typed.length;
    const found = isQuoting || typed.length >= SHORTEST_START ? names.filter(fits).slice(0, MOST_OFFERS) : [];
    if (found.length) return { id, found, from: from - isQuoting, to: caret + (isQuoting && text[caret] === '"'), at: -1 };
  }
  return null;
}

/** `onEnter` gets the key's event. */
export function drawField({ id, label, placeholder, kind, position, words, onChange, onEnter, onEscape }) {
  const own = offers?.id === id ? offers : null;
  const explainNow = (text) => kind !== 'goto' && explain(id, { kind, position, words: text });

  function change(text) {
    onChange(text);
    explainNow(text);
    redraw();
  }

  function take({ text }) {
    const field = document.getElementById(id);
    const literal = text.replaceAll('${', () => '$${');
    field.setRangeText(literal.includes('"') ? `'${literal}'` : `"${literal}"`, own.from, own.to, 'end');
    offers = null;
    change(field.value);
  }

  function onkeydown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.isComposing) return;
    if (own && step) own.at = (Math.max(own.at, -(step > 0)) + step + own.found.length) % own.found.length;
    else if (own && own.at >= 0 && ['Enter', 'Tab'].includes(event.key)) take(own.found[own.at]);
    else if (event.key === 'Enter' || event.key === 'Escape') {
      offers = null;
      if (event.key === 'Enter') onEnter(event);
      else if (!own) explainNow(onEscape?.() ?? words);
    } else return;
    event.preventDefault();
    redraw();
  }

  function oninput({ target }) {
    offers = offersFor(id, target.value, target.selectionStart);
    change(target.value.replace(/\s*\n\s*/g, ' '));
  }

  async function lookAgain(text) {
    explainedAt = runsPlace();
    explainNow(text);
    names = await ask('steps/page_names').catch(() => []);
  }

  function onblur() {
    offers = null;
    explain(id, { kind: 'do', words: '' });
  }

  // The run may move on while the words stay.
  if (document.activeElement.id === id && explainedAt !== runsPlace()) lookAgain(words);
  const onfocus = ({ target }) => lookAgain(target.value);
  const option = (name, at) => h('li', { role: 'option', id: `offer-${at}`, 'aria-selected': String(at === own.at),
    onmousedown: (event) => (event.preventDefault(), take(name)) }, name.text, h('span', { class: 'quiet' }, name.kind));
  return h('div', { key: 'field', class: 'field' },
    // It gives the field its height.
    h('div', { class: 'twin', 'aria-hidden': 'true' }, `${words} `),
    h('textarea', { id, rows: 1, 'aria-label': label, placeholder, value: words, spellcheck: 'false', 'aria-autocomplete': 'list',
      'aria-controls': own && 'offers', 'aria-activedescendant': own?.at >= 0 && `offer-${own.at}`, oninput, onkeydown, onfocus, onblur }),
    own && h('ul', { id: 'offers', class: 'offers', role: 'listbox', 'aria-label': 'Names on the page' }, own.found.map(option)));
}
