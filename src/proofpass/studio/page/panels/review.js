// All that waits for a person, one item at a time, each with its picture.

import { button, h, sentence, tag } from '../dom.js';
import { ask, call, newestOnly } from '../link.js';
import { outlines } from '../live.js';
import { focusOn, redraw, showPanel, state } from '../store.js';

const TAUGHT = ['definition', 'step', 'sentence'];
const LEADS = { step: 'It does', repair: 'In its place is', definition: 'It is taken to mean', sentence: 'It is taken to mean' };

let place = 0;
let gatheredFor = '';
let pictured = { name: '', pictures: null };

const current = () => state.review[Math.min(place, state.review.length - 1)];
const gather = newestOnly(() => ask('review/gather'));

/** Whenever a run has ended, or something was taught or approved elsewhere. */
function keepUpToDate() {
  const suite = JSON.stringify([state.suite.tests, state.steps?.is_running, state.prove.at_work]);
  if (suite !== gatheredFor) gather();
  gatheredFor = suite;
}

function turnTo(at) {
  place = Math.max(0, Math.min(at, state.review.length - 1));
  focusOn('current-item');
}

const decide = (command, { name }) => call(`review/${command}`, { name }).then(() => focusOn('current-item'));

async function open({ name }) {
  if ((await call('review/open_step', { name })) === undefined) return;
  showPanel('steps');
  focusOn('test-name');
}

function choicesFor(item) {
  // Nobody approves what they have not been shown.
  const isShown = pictured.name === item.name && pictured.pictures !== null;
  return [
    item.kind !== 'repair' && { key: 'a', label: 'Approve', act: () => decide('approve', item), disabled: !isShown },
    TAUGHT.includes(item.kind) && { key: 'r', label: 'Reject', act: () => decide('reject', item), disabled: !isShown },
    { key: 'o', label: item.kind === 'repair' ? 'Point at the control' : 'Open the test', act: () => open(item) },
  ].filter(Boolean);
}

function details(item) {
  const choice = ({ key, label, act, disabled }, at) =>
    button([label, ' ', h('kbd', { 'aria-hidden': 'true' }, key.toUpperCase())], act, { class: !at && 'primary', disabled, 'aria-keyshortcuts': key });
  return [
    item.meaning.length > 0 && h('p', {}, h('span', { class: 'quiet' }, LEADS[item.kind], ' '), item.meaning.join('; ')),
    h('p', { class: 'note incomplete' }, sentence(item.doubt)),
    h('div', { class: 'row' }, choicesFor(item).map(choice)),
  ];
}

function row(item, at) {
  const isCurrent = item === current();
  return h('li', { key: item.name, 'aria-current': isCurrent && 'true' },
    h('div', { class: 'head' },
      button(item.words, () => turnTo(at), { class: 'name', id: isCurrent && 'current-item' }), tag('running', item.kind)),
    h('p', { class: 'quiet' }, item.test, item.taught_by && ` · taught by ${item.taught_by}`),
    isCurrent && details(item));
}

function draw() {
  const { length } = state.review;
  return [
    h('div', { class: 'top' },
      h('h2', { id: !length && 'current-item', tabindex: -1 }, length ? `${length} to review` : 'Nothing waits for you'),
      h('p', { class: 'quiet' }, length ? '↓ and ↑ go through them.' : 'Doubtful bindings, definitions, repairs and changed pictures come here.')),
    h('div', { class: 'scrolls' }, h('ul', { class: 'queue' }, state.review.map(row))),
  ];
}

async function fetchPictures({ name }) {
  const wanted = { name, pictures: null };
  pictured = wanted;
  wanted.pictures = await ask('review/pictures', { name }).catch(() => []);
  redraw();
}

const figure = ({ caption, address, outlines: marked }) =>
  h('figure', { class: 'window' }, h('figcaption', { class: 'bar' }, caption),
    h('div', { class: 'view' }, h('img', { src: address, alt: caption }), outlines(marked)));

function stage() {
  const item = current();
  if (!item) return undefined;
  if (pictured.name !== item.name) fetchPictures(item);
  const { pictures } = pictured;
  const missing = h('div', { key: 'none', class: 'empty' }, pictures && h('p', {}, 'Its run is not in this home. Run the test here to get a picture.'));
  return { content: pictures?.length ? h('div', { key: 'pictures', class: 'pictures', tabindex: 0, role: 'group', 'aria-label': 'Pictures' }, pictures.map(figure)) : missing };
}

function onKey(event, isTyping) {
  const item = current();
  if (!item || isTyping || event.ctrlKey || event.metaKey || event.altKey) return false;
  const step = { ArrowDown: 1, ArrowUp: -1, j: 1, k: -1 }[event.key];
  const choice = !event.repeat && choicesFor(item).find(({ key, disabled }) => key === event.key && !disabled);
  if (step) turnTo(state.review.indexOf(item) + step);
  if (choice) choice.act();
  return Boolean(step || choice);
}

function badge() {
  keepUpToDate();
  return state.review.length > 0 && String(state.review.length);
}

export default { name: 'review', title: 'Review', draw, stage, onKey, badge };
