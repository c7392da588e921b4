// Runs the page's pending timers without waiting for them, and reports what the timers of earlier actions change.

const MOST_RUNS = 150;
const MOST_ENDINGS = 3;
const MOST_LATE_TEXTS = 2000;
const MOST_LATE_LINES = 20;
const MOST_LINES_OF_A_MESSAGE = 6;
const LONGEST_READ_MS = 1000;
const ALERTS = '[role=alert],[role=status],[aria-live],[class*=error],[class*=alert],[class*=toast],[id*=error]';
const SWITCHES = 'input[type=checkbox],input[type=radio],[aria-checked],[aria-pressed]';

let forwarding = null;
let lateStep = 0;
let lateTexts = { added: [], removed: [], address: '', switches: new Map() };
let leaving = { patience: 0, which: 'all' };

function textNodesIn(node) {
  if (node.nodeType === Node.TEXT_NODE) return [node];
  const walker = document.createTreeWalker(node, NodeFilter.SHOW_TEXT);
  const found = [];
  while (found.length < MOST_LATE_TEXTS && walker.nextNode()) found.push(walker.currentNode);
  return found;
}

// With no input under way, what a framework draws a moment after a timer is that timer's too.
const stepOfChange = () => (inBackground ? lateStep : forwarding?.step ?? 0);

// Returns whether it was a step's timer, run forward.
function noteLateChange(record, element) {
  if (!stepOfChange()) return false;
  const { added, removed } = lateTexts;
  if (added.length + removed.length < MOST_LATE_TEXTS) {
    if (record.type === 'characterData') removed.push(record.oldValue ?? '');
    const reveals = SHOWS_OR_HIDES.test(record.attributeName) && (record.attributeName === 'hidden' || element.matches(ALERTS));
    for (const node of record.type === 'characterData' || reveals ? [record.target] : record.addedNodes) added.push(...textNodesIn(node));
    for (const node of record.removedNodes) removed.push(...textNodesIn(node).map((text) => text.data));
  }
  return forwarding !== null;
}

const switches = () => new Map([...document.querySelectorAll(SWITCHES)].map((each) => [each, each.checked ?? `${each.ariaChecked} ${each.ariaPressed}`]));

function beginLateChange() {
  lateTexts = { added: [], removed: [], address: location.href, switches: switches() };
}

function reportLateChange(step) {
  const { added, removed, address, switches: were } = lateTexts;
  beginLateChange();
  const shown = added.filter((text) => text.isConnected && parentOf(text)?.checkVisibility?.({ visibilityProperty: true }));
  const texts = (all) => new Set(all.map(clean).filter((text) => text && text.length < 600));
  const [now, before] = [texts(shown.map((text) => text.data)), texts(removed)];
  let appeared = [...now].filter((text) => !before.has(text));
  // What was never readable, like a script's text, is not recorded.
  let vanished = [...before].filter((text) => !now.has(text) && lastText.includes(text));
  // Of another view, or a list that was read again, only the alerts say anything about the step.
  if (address !== location.href || appeared.length > MOST_LINES_OF_A_MESSAGE) {
    appeared = [...texts(shown.filter((text) => parentOf(text).closest(ALERTS)).map((text) => text.data))].filter((text) => !before.has(text));
    vanished = [];
  }
  const switched = [...lateTexts.switches].some(([each, state]) => were.has(each) && were.get(each) !== state);
  if (switched || appeared.length + vanished.length) {
    report('late', { step, appeared: appeared.slice(0, MOST_LATE_LINES), vanished: vanished.slice(0, MOST_LATE_LINES), switched });
  }
}

function onTimerOf(step) {
  if (lateStep) reportLateChange(lateStep);
  else if (step && !forwarding?.step) beginLateChange();
  lateStep = step;
}

function onAdvanced(step) {
  if (!forwarding) return;
  if (Number(step) && !forwarding.step) beginLateChange();
  Object.assign(forwarding, { ran: step !== '', step: Number(step) || forwarding.step });
}

const nextTask = () => Promise.race([scheduler.postTask(() => {}, { priority: 'background' }), pause(50)]);

async function awaitAnswers(deadline) {
  const began = performance.now();
  for (let waited = false; ; waited = true) {
    await nextTask();
    askShim('timers');
    const now = performance.now();
    // An answer's body comes a moment after its status.
    if (now > deadline || !(timers.writes || (timers.reads && now - began < LONGEST_READ_MS))) return waited && pause(20);
    await pause(5);
  }
}

function endingAnimations(limitMs) {
  const endsInTime = (animation) => animation.effect?.getComputedTiming().endTime <= Math.max(limitMs, LONGEST_ANIMATION_MS);
  return document.getAnimations().filter((animation) => animation.playState === 'running' && animation.playbackRate && endsInTime(animation));
}

// An undo bar sends its write when it has run out. The page hears of that with the next frame.
async function finishAnimations(limitMs, deadline) {
  const ending = endingAnimations(limitMs);
  if (!ending.length) return false;
  for (const animation of ending) animation.finish();
  await nextIdle();
  await awaitAnswers(deadline);
  return true;
}

// `which` is a key of `WANTED` in shim.js. Resolves to whether a step's timer ran.
async function runTimersForward(which, limitMs, isLeaving = false) {
  if (forwarding) return false;
  const deadline = performance.now() + limitMs;
  let [endings, animated] = [0, false];
  const stay = (event) => { if (event.cancelable && (isLeaving || !event.destination.sameDocument)) event.preventDefault(); };
  globalThis.navigation?.addEventListener('navigate', stay);
  digest(watcher.takeRecords());
  forwarding = { ran: true, step: 0 };
  askShim(`forward ${limitMs}`);
  for (let runs = 0; runs < MOST_RUNS && performance.now() < deadline; runs++) {
    forwarding.ran = false;
    askShim(`advance ${which}`);
    if (forwarding.ran) await awaitAnswers(deadline);
    // One that starts the next, as a carousel's does, would never end.
    else if (which === 'steps' && endings++ < MOST_ENDINGS && await finishAnimations(limitMs, deadline)) animated = true;
    else break;
    digest(watcher.takeRecords());
    if (forwarding.step) reportLateChange(forwarding.step);
  }
  askShim('forwarded');
  const ranForAStep = forwarding.step > 0 || animated;
  forwarding = null;
  globalThis.navigation?.removeEventListener('navigate', stay);
  return ranForAStep;
}

// The browser tells of a navigation that the page begins, and not of one that the test does.
function onNavigate(event) {
  if (event.destination.sameDocument || forwarding) return;
  leaving.which = event.formData ? 'pressed' : timers.actions > 1 ? 'earlier' : '';
}

async function onLeaving() {
  const { which, patience } = leaving;
  leaving.which = 'all';
  if (!which || forwarding) return;
  report('forwarding', 1);
  await runTimersForward(which, patience, true);
  report('forwarding', -1);
}

// A listener makes leaving slower, so there is one only while something may be due.
function watchForLeaving(patience) {
  leaving.patience = Math.max(leaving.patience, patience);
  const change = timers.all && timers.actions ? 'addEventListener' : 'removeEventListener';
  globalThis.navigation?.[change]('navigate', onNavigate);
  window[change]('beforeunload', onLeaving);
}
