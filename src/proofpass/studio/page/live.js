// The live view: the app's page, the outlines over it, and the person's input to it.

import { button, h } from './dom.js';
import { ask, call, newestOnly, sendGesture } from './link.js';
import { focusOn, redraw, state } from './store.js';

const BUTTONS = ['left', 'middle', 'right'];
const MODIFIERS = { Control: 'ctrlKey', Alt: 'altKey', Meta: 'metaKey', Shift: 'shiftKey' };
const PIXELS_A_LINE = 16;
const NEAR = 12;
const ROUND_THE_PAGE = 160;
const SHORTEST_VIEW = 480;

let picture = '';
let list = null;
let isInUse = false;
let lastKey = '';
// A press is passed on once it is known to be on no drop-down, and what follows it must not overtake it.
let inOrder = Promise.resolve();

export function showPicture(blob) {
  const earlier = picture;
  picture = URL.createObjectURL(new Blob([blob], { type: 'image/jpeg' }));
  document.getElementById('picture')?.setAttribute('src', picture);
  setTimeout(() => URL.revokeObjectURL(earlier), 1000);
  if (!earlier) redraw();
}

const send = (gesture) => (inOrder = inOrder.then(() => sendGesture(gesture)));
const move = newestOnly((point) => send({ kind: 'move', ...point }).then(() => new Promise(requestAnimationFrame)));

function pointOf(event) {
  const { left, top, width, height } = document.getElementById('surface').getBoundingClientRect();
  const [across, down] = state.screen.size;
  return { x: ((event.clientX - left) / width) * across, y: ((event.clientY - top) / height) * down };
}

const buttonOf = (event, down) =>
  ({ kind: 'button', ...pointOf(event), down, button: BUTTONS[event.button] ?? 'left', clicks: event.detail || 1 });

function press(event) {
  const gesture = buttonOf(event, true);
  const { x, y } = gesture;
  [isInUse, list] = [true, null];
  inOrder = inOrder.then(async () => {
    const labels = event.button ? [] : await ask('live/options_at', { x, y }).catch(() => []);
    if (!labels.length) return sendGesture(gesture);
    list = { x, y, labels };
    return focusOn('options');
  });
  redraw();
}

function release(event) {
  const gesture = buttonOf(event, false);
  inOrder = inOrder.then(() => list || sendGesture(gesture));
}

function onKey(event) {
  const { key } = event;
  const isLeaving = key === 'Escape' && lastKey === 'Escape';
  const isPaste = key.toLowerCase() === 'v' && (event.ctrlKey || event.metaKey);
  lastKey = isLeaving ? '' : key;
  if (event.isComposing || isPaste || key in MODIFIERS || ['Dead', 'Process'].includes(key)) return;
  if (key === 'Tab' && !isInUse) return;
  event.preventDefault();
  const wasInUse = isInUse;
  isInUse = !isLeaving;
  redraw();
  if (isLeaving || (key === 'Enter' && !wasInUse)) return;
  const held = Object.keys(MODIFIERS).filter((name) => event[MODIFIERS[name]]);
  const types = [...key].length === 1 && ((!event.ctrlKey && !event.metaKey) || event.getModifierState('AltGraph'));
  send(types ? { kind: 'text', text: key } : { kind: 'key', key: [...held, key].join('+') });
}

function onText(event) {
  if (event.isComposing || !event.target.value) return;
  send({ kind: 'text', text: event.target.value });
  event.target.value = '';
}

function onWheel(event) {
  const scale = event.deltaMode ? PIXELS_A_LINE : 1;
  event.preventDefault();
  send({ kind: 'wheel', ...pointOf(event), across: event.deltaX * scale, down: event.deltaY * scale });
}

function leave() {
  isInUse = false;
  redraw();
}

function surface({ onPick, onHover, followsPointer }) {
  const shared = { id: 'surface', onwheel: onWheel, oncontextmenu: () => false };
  if (onPick) {
    const pick = (event) => onPick(pointOf(event), event);
    return h('div', { ...shared, key: 'picking', class: 'surface picking', onclick: pick,
      onmousemove: (event) => onHover?.(pointOf(event)), onmouseleave: () => onHover?.(null) });
  }
  return h('textarea', {
    ...shared, class: 'surface', 'aria-label': 'The live page', 'aria-describedby': 'live-hint', spellcheck: 'false',
    onmousedown: press, onmouseup: release, onkeydown: onKey, oninput: onText, onblur: leave,
    // Passing over the page must not close the menu that a step has hovered over.
    onmousemove: (event) => (isInUse || followsPointer) && move(pointOf(event)),
  });
}

function options() {
  const { x, y, labels } = list;
  const close = (label) => {
    if (label !== undefined) send({ kind: 'choice', x, y, label });
    list = null;
    focusOn('surface');
  };
  const onkeydown = (event) => {
    if (event.key === 'Enter' || event.key === 'Escape') close(labels[event.key === 'Enter' ? event.target.selectedIndex : -1]);
  };
  const [left, top] = [x, y].map((edge, axis) => Math.min((edge / state.screen.size[axis]) * 1000, [720, 560][axis]));
  return h('div', { key: 'options', class: 'options', box: [left, top, 1000, 1000] },
    h('select', { id: 'options', size: Math.min(Math.max(labels.length, 2), 8), 'aria-label': 'Options of the drop-down',
      onkeydown, onclick: (event) => close(labels[event.currentTarget.selectedIndex]) },
    labels.map((label) => h('option', {}, label))));
}

export const outlines = (all, onNumber) => h('div', { key: 'outlines', class: 'outlines' }, all.map(({ box, tone, label }, at) => {
  // A row and its first cell have one corner, so their numbers stand side by side.
  const isAtItsCorner = (other) => other.label && [0, 1].every((axis) => Math.abs(other.box[axis] - box[axis]) < NEAR);
  const onclick = onNumber && ((event) => onNumber(Number(label), event));
  return h('div', { class: `outline ${tone}`, box },
    label && h('div', {}, all.slice(0, at).filter(isAtItsCorner).map(() => h('i')), h('span', { onclick }, label)));
}));

function bar(isUsable) {
  const travel = (way, sign) =>
    button(sign, () => send({ kind: 'travel', way }), { class: 'plain', 'aria-label': way, title: way, disabled: !isUsable });
  const onchange = (event) => call('live/answer_confirmations', { accept: event.target.checked });
  return h('div', { key: 'bar', class: 'bar' },
    travel('back', '←'), travel('forward', '→'), travel('reload', '↻'),
    h('span', { class: 'address' }, state.screen.address),
    h('label', {}, h('input', { type: 'checkbox', checked: Boolean(state.live?.accepts), onchange }), 'Accept confirmations'));
}

function hintFor(stage) {
  if (stage.hint) return stage.hint;
  if (state.steps?.is_running) return 'The test is running.';
  if (state.live?.dialog) return `The page said: ${state.live.dialog}`;
  return isInUse ? 'Your keys go to the page. Press Escape twice to leave it.' : 'Click the page, or press Enter on it, to use it yourself.';
}

/**
 * A panel's `stage` may have `content` to show in place of the page, a `hint`,
 * and `onPick` and `onHover`, which then get the pointer's points in place of the page. `onNumber` gets a click on a number.
 */
export function drawLive(stage = {}) {
  const section = (...children) => h('section', { class: 'stage', 'aria-label': 'The app' }, children);
  if (stage.content) return section(stage.content);
  if (!state.screen || !picture) {
    return section(h('div', { key: 'empty', class: 'empty' },
      h('p', {}, state.steps?.is_running ? 'Opening the page…' : 'Open a test, and its page shows here, live.')));
  }
  // A phone's page is drawn no taller than there is room for.
  const scale = Math.min(1, Math.max(innerHeight - ROUND_THE_PAGE, SHORTEST_VIEW) / state.screen.size[1]);
  const [width, height] = state.screen.size.map((length) => Math.round(length * scale));
  return section(
    h('div', { key: 'window', class: `window ${stage.onPick ? 'is-picking' : ''}` },
      bar(!stage.onPick && !state.steps?.is_running),
      h('div', { class: 'view' },
        h('img', { id: 'picture', src: picture, alt: '', width, height }),
        outlines(state.screen.outlines, stage.onNumber), surface(stage), list && options())),
    h('p', { id: 'live-hint', class: 'hint' }, hintFor(stage)),
  );
}
