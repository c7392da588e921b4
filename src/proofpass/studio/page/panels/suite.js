// Every test with its last verdict.

import { button, h, tag } from '../dom.js';
import { ask, call } from '../link.js';
import { focusOn, redraw, showPanel, state } from '../store.js';

const chosen = new Set();
let sought = '';

const run = (tests) => call('suite/run', { keys: tests.map(({ key }) => key) });
const isFound = (test) => [test.name, test.path, test.status].join(' ').toLowerCase().includes(sought.toLowerCase());

export async function openTest(key) {
  if ((await call('suite/open_test', { key })) === undefined) return;
  showPanel('steps');
  focusOn('test-name');
}

function row(test) {
  const onchange = (event) => redraw(chosen[event.target.checked ? 'add' : 'delete'](test.key));
  return h('li', { key: test.key, class: state.steps?.key === test.key && 'is-open' },
    h('input', { type: 'checkbox', 'aria-label': `Choose ${test.name}`, checked: chosen.has(test.key), onchange }),
    h('div', {},
      button(test.name, () => openTest(test.key), { class: 'name' }),
      h('p', { class: 'quiet' }, test.path, test.is_outdated && ' · changed since its last run'),
      test.detail && h('p', { class: 'detail' }, test.detail),
      test.approvals > 0 && h('p', {}, tag('running', `${test.approvals} awaiting approval`))),
    tag(test.status || 'unreached', test.status || 'not run'),
    button('Run', () => run([test]), { class: 'plain', 'aria-label': `Run ${test.name}` }));
}

function tally(tests) {
  const count = (status) => tests.filter((test) => test.status === status).length;
  return ['passed', 'failed', 'incomplete'].filter(count).map((status) => tag(status, `${count(status)} ${status}`));
}

function draw() {
  const { tests, problems, places } = state.suite;
  const found = tests.filter(isFound);
  const picked = found.filter(({ key }) => chosen.has(key));
  const which = picked.length ? `${picked.length} chosen` : found.length < tests.length ? `these ${found.length}` : 'all';
  const oninput = (event) => redraw((sought = event.target.value));
  return [
    h('div', { class: 'top' },
      h('div', { class: 'row' }, h('h2', {}, `${tests.length} test${tests.length === 1 ? '' : 's'}`), tally(tests)),
      h('div', { class: 'row' },
        h('input', { type: 'search', 'aria-label': 'Find tests', placeholder: 'Name, file or verdict', value: sought, oninput }),
        tests.some(({ status }) => status === 'waiting')
          ? button('Cancel the rest', () => call('suite/cancel'))
          : button(`Run ${which}`, () => run(picked.length ? picked : found), { class: 'primary', disabled: !found.length }))),
    h('div', { class: 'scrolls' },
      problems.map((problem) => h('pre', { class: 'note failed' }, problem)),
      !tests.length && !problems.length && h('p', { class: 'note' }, `There is no spec in ${places.join(', ')} yet.`),
      h('ul', { class: 'tests' }, found.map(row))),
  ];
}

addEventListener('focus', () => ask('suite/recall').catch(() => {}));

export default { name: 'suite', title: 'Suite', draw };
