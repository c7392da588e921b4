// An earlier step's page, in place of the live one.

import { button, h } from '../dom.js';
import { call } from '../link.js';
import { outlines } from '../live.js';
import { focusOn, redraw, state } from '../store.js';

let shown = null;

export async function lookBack(position, name) {
  const moments = await call('steps/look_back', { position });
  shown = moments?.length ? { key: state.steps.key, name, moments, at: moments.length - 1 } : null;
  focusOn('back-to-live');
}

export function stopLookingBack() {
  const wasLooking = Boolean(shown);
  shown = null;
  redraw();
  return wasLooking;
}

export function lookingBack() {
  if (!shown || shown.key !== state.steps?.key) return undefined;
  const { name, moments, at } = shown;
  const moment = moments[at];
  const turn = (label, sign, to) =>
    button(sign, () => redraw((shown.at = to)), { class: 'plain', 'aria-label': label, disabled: !moments[to] });
  return {
    content: h('div', { key: 'past', class: 'window is-past' },
      h('div', { class: 'bar' },
        turn('Earlier', '←', at - 1), turn('Later', '→', at + 1),
        h('span', { class: 'address', role: 'status' }, `Looking back at ${name}, ${at + 1} of ${moments.length}. ${moment.caption}`),
        button('Back to the live page', stopLookingBack, { id: 'back-to-live' })),
      h('div', { class: 'view' },
        h('img', { src: `data:image/jpeg;base64,${moment.jpeg}`, alt: `The page. ${moment.caption}` }),
        outlines(moment.outlines))),
  };
}
