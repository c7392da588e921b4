// A line that the spec does not have yet: to try on the page as it is, or to add where the run has stopped.

import { button, h } from '../dom.js';
import { call } from '../link.js';
import { drafts, focusOn, redraw } from '../store.js';
import { drawDecided, drawField, meaningOf } from './field.js';

const ID = 'new-line';
const KINDS = { do: ['Do', 'Click "Save"'], expect: ['Expect', 'The total is 12.00'] };

let done = '';

export function drawTrying(test) {
  const name = `new ${test.key}`;
  const [words, kind] = [drafts.get(name) ?? '', drafts.get('kind of a new line') ?? 'do'];
  const isReady = Boolean(words.trim()) && !test.trouble;

  async function tryOut() {
    const did = isReady && kind === 'do' && (await call('steps/try_out', { kind, words }));
    done = did ? `Did: ${did.join(', then ') || 'nothing, as it was so already'}` : '';
    redraw();
  }

  async function add() {
    if (isReady && (await call('steps/add', { kind, words })) !== undefined) onChange('');
    focusOn(ID);
  }

  function onChange(text) {
    done = '';
    drafts.set(name, text);
  }

  const choice = ([value, [label]]) => h('label', {},
    h('input', { type: 'radio', name: 'kind', checked: value === kind, onchange: () => redraw(drafts.set('kind of a new line', value)) }), label);
  const onEnter = (event) => (event.ctrlKey || event.metaKey || !test.is_editable ? tryOut() : add());
  const meaning = words && meaningOf(ID);
  return h('div', { key: 'trying', class: 'trying' },
    h('div', { class: 'row' },
      h('div', { class: 'choice', role: 'radiogroup', 'aria-label': 'Kind of the new line' }, Object.entries(KINDS).map(choice)),
      kind === 'do' && button('Try it', tryOut, { disabled: !isReady, title: 'Control+Enter' }),
      test.is_editable && button('Add to the test', add, { key: 'add', disabled: !isReady, title: 'Enter' })),
    drawField({ id: ID, label: 'A new line', placeholder: KINDS[kind][1], kind, words, onChange, onEnter }),
    h('div', { key: 'meaning', class: 'meaning', 'aria-live': 'polite' }, done ? h('p', { class: 'did' }, done) : meaning && drawDecided(meaning)));
}
