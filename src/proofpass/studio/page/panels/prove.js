// Proving the open test: an unattended run for its certificate, and a challenge that finds its blind spots.

import { button, h, sentence, tag } from '../dom.js';
import { call } from '../link.js';
import { redraw, state } from '../store.js';

const NO_STEP = 'No lasting text told that run from a healthy one. Expect the result where the app shows it.';

let repeatsFinalSteps = false;

const certificate = (path) => path && h('p', { class: 'quiet' }, 'Certificate: ', h('code', {}, path));

function drawRun({ run, at_work: atWork }) {
  return h('section', { key: 'run' },
    h('h3', {}, 'Does it pass?'),
    h('p', { class: 'quiet' }, 'It runs afresh, with nobody at the page, and ends in a signed certificate.'),
    button('Run for a certificate', () => call('prove/certify'), { class: 'primary', disabled: Boolean(atWork) }),
    h('div', { role: 'status' },
      atWork === 'run' && h('p', { class: 'note running' }, 'Running…'),
      run && h('div', { class: `note ${run.verdict}` },
        h('p', {}, h('b', {}, sentence(run.verdict))), run.lines.map((line) => h('p', {}, line)), certificate(run.certificate))));
}

function drawSpot(spot) {
  return h('li', { key: spot.name, class: `note ${spot.is_added ? 'passed' : 'incomplete'}` },
    h('p', {}, h('b', {}, 'Blind spot')), spot.faults.map((fault) => h('p', {}, sentence(fault))),
    spot.step ? h('pre', {}, spot.step) : h('p', { class: 'quiet' }, NO_STEP),
    spot.step && !spot.is_confirmed && h('p', { class: 'quiet' }, 'This step was not confirmed when it was tried.'),
    spot.step && (spot.is_added ? tag('passed', 'added') : button('Add this step', () => call('prove/add_step', { step: spot.name }))));
}

function drawChallenge({ challenge, progress, at_work: atWork, has_final_steps: hasFinalSteps }) {
  const onchange = (event) => redraw((repeatsFinalSteps = event.target.checked));
  const begin = () => call('prove/challenge', { allow_final: hasFinalSteps && repeatsFinalSteps });
  return h('section', { key: 'challenge' },
    h('h3', {}, 'Can it fail?'),
    h('p', { class: 'quiet' }, 'It runs many times, with one fault in each. That repeats its writes, so use an app whose data you can lose.'),
    hasFinalSteps && h('label', { class: 'offer' }, h('input', { type: 'checkbox', checked: repeatsFinalSteps, onchange }), 'Repeat the final steps too'),
    atWork === 'challenge' ? button('Stop', () => call('prove/stop')) : button('Challenge it', begin, { disabled: Boolean(atWork) }),
    h('div', { role: 'status' },
      atWork === 'challenge' && h('div', { class: 'note running' }, h('p', {}, 'Challenging…'), progress.map((line) => h('p', { class: 'quiet' }, line))),
      challenge && h('div', { class: `note ${challenge.problem || challenge.spots.length ? '' : 'passed'}` },
        h('p', {}, challenge.problem ? [h('b', {}, 'No score. '), challenge.problem] : [h('b', {}, 'Score: '), challenge.score]),
        certificate(challenge.certificate))),
    challenge && h('ul', {}, challenge.spots.map(drawSpot)));
}

function draw() {
  const test = state.steps;
  if (!test) return h('div', { class: 'scrolls' }, h('p', { class: 'note' }, 'No test is open. Choose one in the suite.'));
  return [
    h('div', { key: 'top', class: 'top' }, h('div', {}, h('h2', {}, test.name), h('p', { class: 'quiet' }, test.path))),
    h('div', { key: 'proofs', class: 'scrolls' },
      state.prove.trouble && h('p', { class: 'note failed' }, state.prove.trouble), drawRun(state.prove), drawChallenge(state.prove)),
  ];
}

export default { name: 'prove', title: 'Prove it', draw };
