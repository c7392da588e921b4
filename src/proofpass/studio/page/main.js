// The shell: the panels' tabs on one side, and the live view on the other.

import { button, h, patch } from './dom.js';
import { connect } from './link.js';
import { drawLive, showPicture } from './live.js';
import { panels } from './panels/index.js';
import { drawWith, focusOn, redraw, showPanel, shownPanel, state } from './store.js';

const LOST = 'The studio does not answer. Start “proofpass studio”, and open the address that it prints. What you typed is kept.';

const current = () => panels.find(({ name }) => name === shownPanel()) ?? panels[0];

function turnTo(panel) {
  showPanel(panel.name);
  focusOn(`tab-${panel.name}`);
}

function onTabKey(event) {
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (step) turnTo(panels.at((panels.indexOf(current()) + step) % panels.length));
}

function tab(panel) {
  const isShown = panel === current();
  const badge = state.link === 'open' && panel.badge?.();
  const attributes = { role: 'tab', id: `tab-${panel.name}`, 'aria-selected': String(isShown), tabindex: isShown ? 0 : -1 };
  return button([panel.title, badge && h('span', { class: 'badge' }, badge)], () => turnTo(panel), attributes);
}

function dismiss() {
  state.refusal = '';
  redraw();
}

function draw() {
  const panel = current();
  const isKnown = 'screen' in state;
  const alarm = state.link === 'lost' ? LOST : state.refusal;
  patch(
    document.body,
    h('header', {},
      h('h1', {}, h('img', { src: 'icon.svg', alt: '' }), 'proofpass ', h('span', {}, 'studio')),
      h('div', { role: 'tablist', 'aria-label': 'Panels', onkeydown: onTabKey }, panels.map(tab))),
    h('main', {},
      h('div', { key: panel.name, class: `panel ${panel.name}`, role: 'tabpanel', 'aria-labelledby': `tab-${panel.name}` },
        isKnown && panel.draw()),
      drawLive(isKnown ? panel.stage?.() : undefined),
      h('div', { key: 'alarm', class: 'alarm', role: 'alert' },
        alarm && [h('p', {}, alarm), state.link !== 'lost' && button('Dismiss', dismiss)])),
  );
}

addEventListener('keydown', (event) => {
  if (event.defaultPrevented || !('screen' in state)) return;
  const isTyping = event.target.matches('textarea, select, input:not([type=checkbox], [type=radio])');
  if (current().onKey?.(event, isTyping)) event.preventDefault();
});

addEventListener('resize', redraw);
drawWith(draw);
connect(showPicture);
