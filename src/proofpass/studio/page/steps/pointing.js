// Asks for a pick: the control of a step, or the subject of a sentence and then which reading of it is meant.

import { button, h, sentence, tag } from '../dom.js';
import { ask, call, newestOnly } from '../link.js';
import { drafts, focusOn, redraw, state } from '../store.js';
import { drawDecided } from './field.js';

const hover = newestOnly((place) => ask('pointing/hover', place ?? {}));
const find = newestOnly((words) => ask('pointing/find', { words }));
const define = newestOnly((words) => ask('pointing/define', { words }));

let asked = '';
let own = {};

export const isPointingAt = (position, at) => state.pointing?.position === position && state.pointing.at === at;

const isOfAStep = () => state.pointing.at === null;
const wordsName = () => `pick ${state.steps.key}\n${state.pointing.position} ${state.pointing.at}`;

async function pick(place, isWithShift) {
  const value = isOfAStep() ? (drafts.get(wordsName()) ?? '') : '';
  const [name, has_more] = [wordsName(), Boolean(isWithShift || own.hasMore)];
  own = {};
  if ((await call('pointing/pick', { ...place, has_more, value })) !== undefined) redraw(drafts.drop(name));
}

const chosen = () => own.index ?? (state.pointing.has_a_default ? 0 : undefined);

function accept() {
  drafts.drop(wordsName());
  return call('pointing/accept', { index: chosen() });
}

function textBox(label, value, onChange) {
  const oninput = (event) => redraw(onChange(event.target.value));
  // Enter leaves the box, so that the next key picks or accepts.
  const onkeydown = (event) => {
    if (event.key !== 'Enter') return;
    event.preventDefault();
    focusOn('pointing');
  };
  return h('div', { key: label, class: 'row' }, h('input', { type: 'text', 'aria-label': label, placeholder: label, value, oninput, onkeydown }));
}

function candidates() {
  const row = (text, at) => {
    const [enter, leave] = [() => hover({ number: at + 1 }), () => hover(null)];
    return h('li', {}, button([h('kbd', {}, at + 1), h('span', {}, text)], (event) => pick({ number: at + 1 }, event.shiftKey),
      { onmouseenter: enter, onfocus: enter, onmouseleave: leave, onblur: leave }));
  };
  return [
    h('ol', { key: 'candidates', class: 'candidates' }, state.pointing.candidates.map(row)),
    textBox('Find something else by its words', own.sought ?? '', (words) => find((own.sought = words))),
  ];
}

const more = (label) => h('label', { key: 'more' },
  h('input', { type: 'checkbox', checked: Boolean(own.hasMore), onchange: (event) => redraw((own.hasMore = event.target.checked)) }), label);
const cancel = (label) => button(label, () => call('pointing/cancel'), { key: 'cancel', title: 'Escape' });

function ofAStep({ words, why, has_acted }) {
  return [
    h('h4', { id: 'question' }, 'Which control is meant by ', h('q', {}, words), '?'),
    why && h('p', { class: 'quiet', role: 'status' }, sentence(why)),
    candidates(),
    textBox('Text to enter, if not plain from the step', drafts.get(wordsName()) ?? '', (text) => drafts.set(wordsName(), text)),
    more('It only leads there, as a menu does (Shift)'),
    h('div', { class: 'row' },
      has_acted && button('That was all', () => call('pointing/done'), { key: 'done', class: 'primary', title: 'Enter' }),
      button('Leave the rest to the pilot', () => call('pointing/leave_to_pilot')), cancel('Cancel')),
  ];
}

function reading({ checks, defines, doubt }, index) {
  return h('label', { class: 'reading' },
    h('input', { type: 'radio', name: 'reading', checked: index === chosen(), onchange: () => redraw((own.index = index)) }),
    h('div', {}, drawDecided({ checks }), defines && tag('running', 'your definition'), doubt && h('p', { class: 'doubt' }, sentence(doubt))),
    h('kbd', {}, index + 1));
}

function ofASentence({ picked, readings, refusal, has_a_default }) {
  const words = textBox('Or type the words that it should show', drafts.get(wordsName()) ?? '', (text) => {
    drafts.set(wordsName(), text);
    delete own.index;
    define(text);
  });
  if (!picked.length) {
    return [
      h('h4', { id: 'question' }, 'What on the page shows whether this is so?'), candidates(), words,
      h('div', { class: 'row' }, button('The whole page', () => pick({ number: 0 }), { title: '0' }), cancel('Cancel')),
    ];
  }
  return [
    h('h4', { id: 'question' }, readings.length ? `${has_a_default ? 'Is this' : 'Choose'} what the sentence means${has_a_default ? '?' : ''}` : 'That does not settle the sentence'),
    h('p', { class: 'quiet', role: 'status' }, `Picked: ${picked.join('; ')}`),
    readings.length > 0
      ? h('div', { key: 'readings', class: 'readings', role: 'radiogroup', 'aria-label': 'Readings' }, readings.map(reading))
      : h('p', {}, sentence(refusal), ' Pick something else, or add another thing.'),
    words, more('Add another thing (Shift)'), own.hasMore && candidates(),
    h('div', { class: 'row' },
      readings.length > 0 && button('Save this meaning', accept, { key: 'accept', class: 'primary', title: 'Enter', disabled: chosen() === undefined }), cancel('Pick again')),
  ];
}

export function drawPointing() {
  const question = state.pointing;
  const place = [state.steps.key, question.position, question.at].join();
  if (place !== asked) [asked, own] = [place, {}];
  // The question takes the keys, unless the person is in the middle of typing.
  const isTyping = document.activeElement.matches('.field textarea') && document.activeElement.value;
  if (!document.getElementById('pointing') && !isTyping) focusOn('pointing');
  return h('div', { key: 'pointing', id: 'pointing', class: 'pointing asking', role: 'group', 'aria-labelledby': 'question', tabindex: -1 },
    isOfAStep() ? ofAStep(question) : ofASentence(question));
}

export function pointingStage() {
  if (!state.pointing) return undefined;
  const hint = state.pointing.picked?.length
    ? 'A number chooses a meaning, and Enter saves it. Or click something else on the page.'
    : `Click ${isOfAStep() ? 'the control' : 'the thing'} on the page, or press its number. Escape cancels.`;
  const onPick = (place, event) => {
    focusOn('pointing');
    return pick(place, event.shiftKey);
  };
  return { hint, onPick, onHover: hover, onNumber: (number, event) => onPick({ number }, event) };
}

export function onPointingKey(event, isTyping) {
  const question = state.pointing;
  if (!question || event.ctrlKey || event.metaKey || event.altKey) return false;
  if (event.key === 'Escape') return call('pointing/cancel');
  const digit = /^(?:Digit|Numpad)(\d)$/.exec(event.code);
  if (isTyping) return false;
  if (digit && question.readings?.length > 0 && !own.hasMore) {
    if (question.readings[digit[1] - 1]) redraw((own.index = digit[1] - 1));
    return true;
  }
  if (digit) return pick({ number: Number(digit[1]) }, event.shiftKey && event.key !== digit[1]);
  if (event.key !== 'Enter' || event.target.matches('button')) return false;
  return question.has_acted ? call('pointing/done') : chosen() !== undefined && accept();
}
