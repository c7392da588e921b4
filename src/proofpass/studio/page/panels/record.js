// Recording: the person uses the app, and its steps appear here with the expectations that are offered for them.

import { button, h, sentence, tag } from '../dom.js';
import { call } from '../link.js';
import { drafts, focusOn, redraw, showPanel, state } from '../store.js';

let isExpecting = false;
let saved = null;
let shownSteps = 0;

function field(name, label, placeholder) {
  const oninput = (event) => drafts.set(`new ${name}`, event.target.value);
  return h('label', {}, label, h('input', { type: 'text', name, placeholder, value: drafts.get(`new ${name}`) ?? '', oninput }));
}

async function start(command, body) {
  [saved, isExpecting] = [null, false];
  if ((await call(command, body)) === undefined) return;
  drafts.drop('new name');
  focusOn('surface');
}

function startNew(event) {
  const { name, url } = Object.fromEntries(new FormData(event.target));
  event.preventDefault();
  start('record/start_new', { name, url: url || '/' });
}

async function save() {
  const { path } = state.record;
  const secrets = await call('record/save');
  if (!secrets) return;
  saved = { path, secrets };
  focusOn('prove-saved');
}

function placeIn(test) {
  const label = test.steps[test.position - 1]?.label;
  return label ? `after ${/^\d/.test(label) ? `step ${label}` : `the ${label.toLowerCase()} step`}` : 'at the start';
}

function drawStart() {
  const test = state.steps;
  return h('div', { key: 'start', class: 'scrolls' },
    saved && h('div', { key: 'saved', class: 'note passed', role: 'status' },
      h('p', {}, h('b', {}, 'Saved '), 'in ', h('code', {}, saved.path), '.'),
      saved.secrets.map((name) => h('p', {}, 'The password is not in the file. To run it outside this studio, set ', h('code', {}, name), '.')),
      button('Prove it', () => showPanel('prove'), { id: 'prove-saved' })),
    test?.is_editable && test.position >= 0 && h('section', { key: 'more' },
      h('h2', {}, 'Add to the open test'),
      h('p', { class: 'quiet' }, `The steps go into “${test.name}”, ${placeIn(test)}.`),
      button('Record from here', () => start('record/start'), { disabled: test.is_running })),
    h('form', { key: 'new', onsubmit: startNew },
      h('h2', {}, 'A new test'),
      field('name', 'Name', 'A customer can apply a promo code'), field('url', 'First page', '/'),
      h('button', { class: 'primary' }, 'Start recording')));
}

function drawOffer(step, at, words) {
  const onchange = (event) => call('record/choose', { at, words: step.words, sentence: words, is_wanted: event.target.checked });
  return h('label', { key: words, class: 'offer' }, h('input', { type: 'checkbox', checked: step.expect.includes(words), onchange }), h('span', {}, words));
}

function drawStep(step, at, { length }) {
  const isLast = at + 1 === length;
  const shown = isLast ? step.offers : step.expect;
  const others = step.offers.filter((words) => !shown.includes(words));
  return h('li', { key: at, class: 'recorded', 'aria-current': isLast && 'step' },
    h('div', { class: 'head' },
      h('span', { class: 'quiet' }, at + 1), h('h3', {}, step.words || 'On the page as it is'),
      button('Remove', () => call('record/remove', { at, words: step.words }), { class: 'plain', 'aria-label': `Remove step ${at + 1}` })),
    step.why_final && h('p', { key: 'final', class: 'quiet' }, tag('incomplete', 'allow_final'), ' ', sentence(step.why_final), ' Every run will do that.'),
    step.is_pointed_at && h('p', { key: 'pointed', class: 'quiet' }, tag('running', 'by pointing'), ' No words are sure to reach this control, so it is saved as your binding.'),
    step.changed_nothing && h('p', { key: 'idle', class: 'quiet' }, tag('incomplete', 'no effect'), ' Nothing changed, so a run would be Incomplete here.'),
    shown.length > 0 && h('div', { key: 'offers', role: 'group', 'aria-label': `Expect after step ${at + 1}` },
      isLast && h('p', { class: 'quiet' }, 'Expect that'), shown.map((words) => drawOffer(step, at, words))),
    others.length > 0 && h('details', { key: 'others' }, h('summary', {}, `${others.length} more to expect`), others.map((words) => drawOffer(step, at, words))));
}

function drawQuestion({ kind, message }) {
  const onsubmit = (event) => {
    event.preventDefault();
    call('record/agree', { text: event.target.elements.reply?.value ?? '' });
  };
  return h('form', { key: 'question', class: 'note asking', onsubmit },
    h('p', { role: 'status' }, 'The page asked “', message, '”, and that was cancelled.'),
    kind === 'prompt' && h('label', {}, 'Your answer', h('input', { type: 'text', name: 'reply' })),
    h('button', {}, 'Do it again, and agree'));
}

function keepInView({ steps }) {
  if (steps.length !== shownSteps) requestAnimationFrame(() => document.getElementById('recording-end')?.scrollIntoView({ block: 'nearest' }));
  shownSteps = steps.length;
}

function draw() {
  const recording = state.record;
  if (!recording) return drawStart();
  const { steps, is_listening: isListening } = recording;
  const discard = () => (!steps.length || confirm('Discard the recorded steps?')) && call('record/discard');
  keepInView(recording);
  return [
    h('div', { key: 'top', class: 'top' },
      h('div', {}, h('h2', {}, recording.name, ' ', isListening && tag('failed', '● recording')), h('p', { class: 'quiet' }, recording.path)),
      h('div', { class: 'row' }, button('Save', save, { class: 'primary' }), button('Discard', discard))),
    h('div', { key: 'steps', class: 'scrolls', 'aria-busy': String(recording.is_writing) },
      !steps.length && h('p', { class: 'note' }, 'Use the app on the right. Each thing that you do becomes a step.'),
      h('ol', { 'aria-live': 'polite' }, steps.map(drawStep)),
      recording.question && drawQuestion(recording.question),
      h('div', { key: 'end', id: 'recording-end', role: 'status' },
        recording.notice && h('p', { class: 'note incomplete' }, recording.notice),
        !isListening && h('p', { class: 'note incomplete' }, 'The page was lost, or the test has moved on. These steps can still be saved.'))),
    isListening && h('div', { key: 'tools', class: 'trying row' },
      button('Expect by clicking', () => redraw((isExpecting = !isExpecting)), { 'aria-pressed': String(isExpecting) }),
      button('Type a unique word', () => call('record/type_uid').then(() => focusOn('surface')),
        { title: 'Each run types other letters there, so what it creates has a name of its own.' })),
  ];
}

function stage() {
  if (!state.record?.is_listening) return undefined;
  if (!isExpecting) return { followsPointer: true };
  const onPick = (point, event) => call('record/expect_at', point).then(() => redraw((isExpecting = event.shiftKey)));
  return { onPick, hint: 'Click a text, a row or a field to expect it. Hold Shift to click several.' };
}

function onKey(event) {
  const leaves = event.key === 'Escape' && isExpecting;
  if (leaves) redraw((isExpecting = false));
  return leaves;
}

export default { name: 'record', title: 'Record', draw, stage, onKey, badge: () => state.record && String(state.record.steps.length) };
