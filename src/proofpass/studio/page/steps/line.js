// One line of a step: its own words or an expectation, with what came of it.

import { button, h, tag } from '../dom.js';
import { call } from '../link.js';
import { drafts, redraw } from '../store.js';
import { drawDecided, drawField, meaningOf } from './field.js';
import { drawPointing, isPointingAt } from './pointing.js';

const HEADS = { do: 'Do', goto: 'Go to', expect: 'Expect', check: 'Expect' };

const linesOf = (step) => [step.line, ...step.expectations];

// By its words, so that it stays with its line when others are added above it.
function draftName(test, line) {
  const alike = test.steps.flatMap(linesOf).filter(({ words }) => words === line.words);
  return `line ${test.key}\n${alike.indexOf(line)} ${line.words}`;
}

/** What was typed over lines that the file no longer has. */
export function unsavedLines(test) {
  const known = test.steps.flatMap(linesOf).map((line) => draftName(test, line));
  const isSaved = (name) => test.steps.flatMap(linesOf).some(({ words }) => words === drafts.get(name).trim());
  return drafts.under(`line ${test.key}\n`).filter((name) => !known.includes(name) && drafts.get(name) && !isSaved(name)).map((name) =>
    h('div', { class: 'note incomplete' },
      h('p', {}, 'The file changed before you saved this: ', h('q', {}, drafts.get(name))),
      button('Discard it', () => redraw(drafts.drop(name)))));
}

function drawBinding(test, { position, result, line, expectations }, at, label) {
  const isBound = at === null ? line.kind === 'do' : result?.carried_out && expectations[at].kind === 'expect';
  if (!result || !isBound) return null;
  const by = at === null ? result.taught_by : result.expectations[at].taught_by;
  const isOpen = at === null ? !result.carried_out || result.is_refused : result.expectations[at].outcome === 'undecided';
  const act = (text, command) => button(text, () => call(command, { position, at }),
    { class: 'plain', 'aria-label': `${text}: ${label}`, disabled: test.is_running });
  return h('div', { key: 'binding', class: `binding row ${isOpen || by ? '' : 'on-demand'}` },
    by && tag('running', by === 'person' ? 'pointed at by a person' : `taught by ${by}`),
    at === null && result.is_refused && tag('incomplete', 'your pick was not saved'),
    act(isOpen ? 'Point' : 'Correct', 'pointing/begin'),
    by && act('Forget', 'pointing/unbind'));
}

export function drawLine(test, step, at, stepName) {
  const line = at === null ? step.line : step.expectations[at];
  const { position, result } = step;
  const [id, name] = [`line-${position}-${at ?? 'do'}`, draftName(test, line)];
  const words = drafts.get(name) ?? line.words;
  const isChanged = words !== line.words;
  const decided = at !== null && result?.carried_out && !isChanged ? result.expectations[at] : null;
  const meaning = (isChanged || !result) && meaningOf(id);

  async function save() {
    if (isChanged && (await call('steps/edit', { position, at, was: line.words, words })) !== undefined) redraw(drafts.drop(name));
  }

  function revert() {
    drafts.drop(name);
    redraw();
    return line.words;
  }

  const label = at === null ? `Words of ${stepName}` : `Expectation ${at + 1} of ${stepName}`;
  const onChange = (text) => (text === line.words ? drafts.drop(name) : drafts.set(name, text));
  const onEnter = (event) => (line.kind === 'do' && (event.ctrlKey || event.metaKey) ? call('steps/try_out', { kind: 'do', words }) : save());
  return h('div', { key: id, class: `line ${line.kind}` },
    h('span', { class: 'kind' }, HEADS[line.kind]),
    line.is_editable
      ? drawField({ id, label, kind: line.kind, position, words, onChange, onEnter, onEscape: revert })
      : h('p', { class: 'fixed' }, words),
    h('div', { class: 'below' },
      h('div', { 'aria-live': 'polite' }, (meaning || decided) && drawDecided(meaning || decided)),
      at === null && result?.did.length > 0 && h('p', { key: 'did', class: 'did' }, result.did.join(', then ')),
      !isChanged && !isPointingAt(position, at) && drawBinding(test, step, at, label),
      isChanged && h('div', { key: 'unsaved', class: 'row' },
        button(words.trim() ? 'Save' : `Remove the ${at === null ? 'step' : 'expectation'}`, save, { class: 'primary', title: 'Enter' }),
        button('Undo', revert, { title: 'Escape' }))),
    isPointingAt(position, at) && !isChanged && drawPointing());
}
