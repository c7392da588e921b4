// The open test: its steps, how far it has come, and the ways to go on.

import { button, h, sentence } from '../dom.js';
import { call } from '../link.js';
import { drawLine, unsavedLines } from '../steps/line.js';
import { lookBack, lookingBack, stopLookingBack } from '../steps/looking_back.js';
import { onPointingKey, pointingStage } from '../steps/pointing.js';
import { drawTrying } from '../steps/trying.js';
import { showPanel, state } from '../store.js';

const SIGNS = { passed: '✓', failed: '✕', incomplete: '?', skipped: '–', 'by-hand': '·', asking: '?' };
// The lines themselves say what these would.
const SHOWN_ON_A_LINE = ['expectation-not-read', 'check-undecided'];

let lastInView = '';

function goTo(position, afresh = false) {
  stopLookingBack();
  return call('steps/go_to', { position, afresh });
}

const canStep = (test) => !test.is_running && !test.trouble && test.position < test.steps.length;
const canRun = (test) => !test.is_running && !test.trouble && test.position < test.end;

function statusOf(step, test) {
  if (step.result) return step.result.verdict;
  if (step.position > test.position) return 'unreached';
  if (step.position < test.position || !test.is_running) return test.trouble ? 'incomplete' : 'by-hand';
  return state.pointing ? 'asking' : 'running';
}

const notes = (result) => (result?.notes ?? []).filter(({ gate }) => !SHOWN_ON_A_LINE.includes(gate)).map((note) =>
  h('p', { class: `note ${result.verdict}` }, note.message, ' ', h('span', { class: 'quiet' }, note.advice)));

function drawStep(step, test) {
  const { position, result } = step;
  const status = statusOf(step, test);
  const name = /^\d/.test(step.label) ? `step ${step.label}` : `${step.label.toLowerCase()} step`;
  const isCurrent = position === test.position;
  return h('li', { key: position, class: `step ${status}`, 'aria-current': isCurrent && 'step' },
    h('div', { class: 'head' },
      h('span', { class: 'sign', role: 'img', 'aria-label': status }, SIGNS[status]),
      h('h3', {}, sentence(name).slice(0, -1), step.flow && ` · ${step.flow}`, status === 'by-hand' && ' · done by hand'),
      h('div', { class: 'tools' },
        result && button('Look back', () => lookBack(position, name), { class: 'plain', 'aria-label': `Look back at ${name}` }),
        button('Run to here', () => goTo(position), { class: 'plain', 'aria-label': `Run to here, ${name}` }))),
    step.line.words && drawLine(test, step, null, name),
    step.expectations.map((_, at) => drawLine(test, step, at, name)),
    notes(result));
}

function ending(test) {
  const results = test.steps.slice(0, test.end).map((step) => step.result?.verdict);
  const hasHeld = results.every((verdict) => verdict === 'passed' || verdict === 'skipped');
  if (test.is_running || test.trouble || !(hasHeld || results.includes('failed'))) return null;
  const certify = () => call('suite/run', { keys: [test.key] }).then(() => showPanel('suite'));
  return h('div', { key: 'ending', class: `ending note ${hasHeld ? 'passed' : 'failed'}`, role: 'status' },
    h('p', {}, h('b', {}, hasHeld ? 'Every step held. ' : 'The app contradicts the test. '), 'Only an unattended run gives a verdict.'),
    button('Run it for a certificate', certify));
}

function keepInView(test) {
  const place = [test.key, test.position, test.is_running, JSON.stringify(state.pointing)].join();
  if (place === lastInView) return;
  lastInView = place;
  const marks = ['[aria-current=step]', test.position >= test.end && '.ending', '.pointing'].filter(Boolean);
  requestAnimationFrame(() => marks.forEach((mark) => document.querySelector(mark)?.scrollIntoView({ block: 'nearest' })));
}

function draw() {
  const test = state.steps;
  if (!test) return h('div', { class: 'scrolls' }, h('p', { class: 'note' }, 'No test is open. Choose one in the suite.'));
  keepInView(test);
  const keyed = (keys) => ({ 'aria-keyshortcuts': keys, title: keys });
  return [
    h('div', { key: 'top', class: 'top' },
      h('div', {}, h('h2', { id: 'test-name', tabindex: -1 }, test.name), h('p', { class: 'quiet' }, test.path)),
      h('div', { class: 'row' },
        test.is_running
          ? button('Pause', () => call('steps/pause'), { class: 'primary', ...keyed('F8') })
          : button('Run on', () => goTo(test.end), { class: 'primary', disabled: !canRun(test), ...keyed('F8') }),
        button('Next step', () => goTo(test.position + 1), { disabled: !canStep(test), ...keyed('F9') }),
        button('Start over', () => goTo(0, true), keyed('Shift+F8')))),
    h('div', { key: 'steps', class: 'scrolls' },
      test.problem && h('pre', { class: 'note failed' }, test.problem),
      test.trouble && h('p', { class: 'note incomplete', role: 'status' }, sentence(test.trouble), ' Start over to go on. What you typed is kept.'),
      notes(test.opening), unsavedLines(test),
      h('ol', {}, test.steps.map((step) => drawStep(step, test))),
      ending(test)),
    drawTrying(test),
  ];
}

function onKey(event, isTyping) {
  const test = state.steps;
  if (!test) return false;
  if (event.key === 'F8' && event.shiftKey) return goTo(0, true);
  if (event.key === 'F8') return test.is_running ? call('steps/pause') : canRun(test) && goTo(test.end);
  if (event.key === 'F9') return canStep(test) && goTo(test.position + 1);
  return (event.key === 'Escape' && stopLookingBack()) || onPointingKey(event, isTyping);
}

export default { name: 'steps', title: 'Steps', draw, onKey, stage: () => lookingBack() ?? pointingStage() };
