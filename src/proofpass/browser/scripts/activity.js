// Watches what the page does: when it is quiet, what an action changed, and what showed only for a moment.

const GLIMPSE_AFTER_MS = 70;
const MOST_GLIMPSES = 40;
const LONGEST_ANIMATION_MS = 1100;
const LONGEST_LAYER_ANIMATION_MS = 4000;
// Counted in frames, so that a slow machine waits for as many of them as a fast one.
const MOST_FRAMES = 60;
const MOST_FRAMES_OF_A_LAYER = 240;
const DIALOGS = 'dialog,[role=dialog],[role=alertdialog],[aria-modal=true]';
const LONGEST_CHURN_MS = 600;
const LONGEST_PARSING_MS = 120000;
const BURST_GAP_MS = 150;
const MOST_DRAWN = 2000;
const SHOWS_OR_HIDES = /^(?:class|style|hidden|open)$/;
const INPUT_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'contextmenu', 'keydown', 'keyup', 'input', 'change', 'submit', 'drop'];
// Marks that any press leaves, on a dead control too.
const INCIDENTAL = /focus|hover|ripple|wave|touched|dirty|pristine|press(?!ed$)|describedby|tooltip|tabindex|^title$|original-title/i;
const MOVES_OR_FADES = /opacity|transform|translate|scale|height|width|top|left|right|bottom|inset|visibility|clip|margin|grid/i;

const report = (kind, detail) => proofpassReport(JSON.stringify([kind, detail]));
const askShim = (what) => dispatchEvent(new CustomEvent('proofpass:ask', { detail: what }));
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

const listened = new WeakMap();
const listensFor = (element, kind) => listened.get(element)?.has(kind) ?? false;

let timers = { short: -1, long: -1, set: 0, repeating: 0, all: 0, actions: 0, writes: 0, reads: 0, moving: 0 };
const timersDue = { young: -1, late: Infinity, next: 0, own: -1 };
let inBackground = false;
let inInput = false;
let hasShadowRoots = false;
let mutations = 0;
let wake = () => {};
let since = newActivity();
// Elements that change on every frame, each with whether its text does.
const churning = new WeakMap();
const restless = new WeakSet();

function newActivity() {
  return { touched: new Map(), drawn: new Set(), attributes: new Map(), direct: false, glimpses: 0, frames: 0, stored: null, scrolled: false };
}

const isRestless = (element) => restless.has(element) || churning.get(element) === true;
const isSmall = (element) => element.childElementCount < 12 && element.textContent.length < 200 && element !== document.body;

function digest(all) {
  const records = sweeping ? sweeping.withoutOwn(all) : all;
  const now = performance.now();
  for (const record of records) {
    const element = record.target.nodeType === Node.ELEMENT_NODE ? record.target : parentOf(record.target);
    const ofText = record.type !== 'attributes';
    if (!element || (churning.has(element) && !inInput && (!ofText || churning.get(element)))) continue;
    noteDrawn(record, element);
    if (noteLateChange(record, element)) {
      mutations++;
      continue;
    }
    if (inBackground) {
      if (!ofText || since.touched.has(element)) continue;
      for (const part of isSmall(element) ? [element] : record.addedNodes) restless.add(part);
      continue;
    }
    mutations++;
    if (!ofText) {
      if (!since.attributes.has(element)) since.attributes.set(element, new Map());
      const old = since.attributes.get(element);
      if (!old.has(record.attributeName)) old.set(record.attributeName, record.oldValue);
    }
    since.direct ||= inInput;
    if (inInput) churning.delete(element);
    for (let up = element; up; up = parentOf(up)) restless.delete(up);
    const seen = since.touched.get(element) ?? { bursts: 0, last: -Infinity, texts: 0 };
    since.touched.set(element, { bursts: seen.bursts + (now - seen.last > BURST_GAP_MS), last: now, texts: seen.texts + ofText });
  }
  if (records.length) somethingHappened();
}

// A new toast beside an old one does not draw the old one again.
function noteDrawn(record, element) {
  if (since.drawn.size >= MOST_DRAWN) return;
  if (record.type === 'characterData' || (!inBackground && SHOWS_OR_HIDES.test(record.attributeName))) since.drawn.add(element);
  for (const node of record.addedNodes) since.drawn.add(node.nodeType === Node.TEXT_NODE ? element : node);
}

const watcher = new MutationObserver(digest);
const watched = new WeakSet();

function watch(root) {
  if (watched.has(root)) return;
  watched.add(root);
  hasShadowRoots ||= root !== document;
  watcher.observe(root, { subtree: true, childList: true, characterData: true, attributes: true, attributeOldValue: true, characterDataOldValue: true });
}

let glimpseTimer = 0;
let lastText = '';
let readingCost = 0;

function timedRead() {
  clearTimeout(glimpseTimer);
  glimpseTimer = 0;
  const began = performance.now();
  const frame = readFrame();
  readingCost = performance.now() - began;
  const text = frame.nodes.map((node) => node.x ?? '').join('\n');
  const changed = text !== lastText;
  lastText = text;
  return { frame, changed };
}

// The page's own timers run in the same queue, so a toast is read before it is removed, however slow the machine.
function somethingHappened() {
  wake();
  if (glimpseTimer || inBackground || forwarding || since.glimpses >= MOST_GLIMPSES || document.readyState !== 'complete') return;
  glimpseTimer = setTimeout(() => {
    const { frame, changed } = timedRead();
    if (changed && !frame.excess && ++since.glimpses) report('glimpse', frame);
    if (animationsLeft() > 0) somethingHappened();
  }, Math.max(GLIMPSE_AFTER_MS, Math.min(readingCost * 2, 400)));
}

const afterInput = new MessageChannel();
afterInput.port1.onmessage = () => {
  digest(watcher.takeRecords());
  inInput = false;
};

const LISTENERS = {
  'proofpass:timers': ({ detail }) => {
    const [short, long, set, repeating, all, actions, writes, reads, moving] = detail.split(' ').map(Number);
    timers = { short, long, set, repeating, all, actions, writes, reads, moving };
  },
  'proofpass:background': ({ detail }) => {
    digest(watcher.takeRecords());
    inBackground = detail !== '';
    onTimerOf(Number(detail));
  },
  'proofpass:due': ({ detail }) => { [timersDue.young, timersDue.late, timersDue.next, timersDue.own] = detail.split(' ').map(Number); },
  'proofpass:advanced': ({ detail }) => onAdvanced(detail),
  'proofpass:unloading': ({ detail }) => report('unloading', Number(detail)),
  'proofpass:heeded': ({ detail }) => report('heeded', [detail.slice(detail.indexOf(' ') + 1), detail.startsWith('body')]),
  'proofpass:sending': ({ detail }) => {
    const [closed, timer, address] = detail.split(' ');
    report('sending', [address, closed === '1', timer === '-' ? null : Number(timer)]);
  },
  'proofpass:listens': (event) => {
    const element = event.composedPath()[0];
    const kind = event.detail.startsWith('key') ? 'key' : /^(?:wheel|scroll)$/.test(event.detail) ? event.detail : 'click';
    listened.set(element, (listened.get(element) ?? new Set()).add(kind));
    if (/^(?:mouse|pointer)down$/.test(event.detail)) listened.get(element).add('press');
  },
  'proofpass:closed': ({ relatedTarget: probe }) => probe?.addEventListener('proofpass:placed', () => {
    const root = probe.getRootNode();
    if (root instanceof ShadowRoot) closedRoots.set(root.host, root);
  }),
  'proofpass:sight': ({ relatedTarget: element, detail }) => element && awaitsSight[detail ? 'add' : 'delete'](element),
  invalid: (event) => {
    const field = event.composedPath()[0];
    if (inInput && !field.form?.noValidate) report('validation', clean(`${givenName(field, field.localName, '')} ${field.validationMessage}`));
  },
  toggle: (event) => { since.touched.set(event.target, { bursts: 0, last: -Infinity, texts: 0 }); },
  scroll: () => { since.scrolled ||= !proofpass.staging?.isScrolling; },
  load: somethingHappened,
  transitionend: somethingHappened,
  animationend: somethingHappened,
};

function noteInput() {
  if (!inInput) digest(watcher.takeRecords());
  inInput = true;
  afterInput.port2.postMessage(0);
}

// Adding a listener twice does nothing, and `document.open` removes them all.
function installListeners() {
  watch(document);
  for (const type in LISTENERS) addEventListener(type, LISTENERS[type], true);
  for (const type of INPUT_EVENTS) addEventListener(type, noteInput, true);
}

function storedData() {
  try {
    return JSON.stringify([{ ...localStorage }, { ...sessionStorage }]);
  } catch {
    return ''; // A sandboxed frame has no storage.
  }
}

function beginAction() {
  installListeners();
  digest(watcher.takeRecords());
  since = newActivity();
  since.stored = storedData();
  askShim('begin');
}

const fillsTheWindow = (element) => element instanceof Element && getComputedStyle(element).position === 'fixed'
  && holds(element.getBoundingClientRect(), viewport(), 40);

// A dialog, its backdrop, or a box that moves either.
function isLayer(element) {
  if (!element || element === document.body || element === document.documentElement) return false;
  return matches(element, DIALOGS) || Boolean(element.firstElementChild?.matches(DIALOGS)) || fillsTheWindow(element) || fillsTheWindow(parentOf(element));
}

// Whether a script that the last action began is still drawing frame after frame, and may yet bring a dialog or take one away.
function isStillMoving(now) {
  if (!timers.moving || ++since.frames > MOST_FRAMES_OF_A_LAYER) return false;
  return since.frames <= MOST_FRAMES
    || [...since.attributes.keys()].some((element) => now - since.touched.get(element)?.last < 3 * BURST_GAP_MS && isLayer(element));
}

function animationsLeft() {
  let most = 0;
  for (const animation of document.getAnimations()) {
    const { endTime, localTime } = animation.effect?.getComputedTiming() ?? {};
    if (animation.playState !== 'running' || !(endTime <= LONGEST_LAYER_ANIMATION_MS)) continue;
    const { target, pseudoElement } = animation.effect;
    if (pseudoElement || !(isLayer(target) || (endTime <= LONGEST_ANIMATION_MS && target?.textContent.trim()))) continue;
    const properties = animation.transitionProperty ?? Object.keys(animation.effect.getKeyframes()[0] ?? {}).join();
    if (MOVES_OR_FADES.test(properties)) most = Math.max(most, endTime - localTime, 1);
  }
  return most;
}

// After the next frame, once every task that was already queued has run.
async function nextIdle() {
  await Promise.race([new Promise(requestAnimationFrame), pause(100)]);
  await Promise.race([scheduler.postTask(() => {}, { priority: 'background' }), pause(200)]);
}

// Resolves to what the page still waits for when the time is up, or to '' once it is quiet.
async function quiet(limitMs) {
  const deadline = performance.now() + limitMs;
  let churningSince = null;
  for (;;) {
    const before = mutations;
    await nextIdle();
    askShim('timers');
    const now = performance.now();
    const wait = Math.max(timers.short, animationsLeft() || -1);
    if (mutations !== before && isBeingParsed() && now < LONGEST_PARSING_MS) {
      // A huge page is still being built long after it has arrived.
      report('reading', '');
    } else if (wait >= 0) {
      if (now > deadline) return timers.short >= 0 ? 'a timer' : '';
      churningSince = null;
      await pause(Math.min(wait, 100));
    } else if (now < deadline && isStillMoving(now)) {
      churningSince ??= now;
    } else if (mutations === before) {
      return '';
    } else if (now - (churningSince ??= now) > LONGEST_CHURN_MS) {
      for (const [element, seen] of since.touched) if (now - seen.last < BURST_GAP_MS && isSmall(element)) churning.set(element, seen.texts > 5);
      return '';
    }
  }
}

function wasRestyled() {
  const essence = (value) => (value ?? '').split(/[\s;]+/).filter((part) => part && !INCIDENTAL.test(part)).sort().join();
  return [...since.attributes].some(([element, old]) => element.isConnected && !isRestless(element) && [...old].some(([name, value]) =>
    !INCIDENTAL.test(name) && (essence(value) !== essence(attribute(element, name))
      || (!/^(?:class|style)$/.test(name) && (value === null) !== (attribute(element, name) === null)))));
}

// The members are those of `Activity` in browser/readings.py.
function activity() {
  askShim('timers');
  const other = { style: wasRestyled(), storage: since.stored !== null && since.stored !== storedData(), scroll: since.scrolled };
  return {
    mutated: since.touched.size > 0,
    prompt: since.direct || timers.set > 0,
    repeats: timers.repeating > 0,
    long_timer: Math.max(timers.long, 0) / 1000,
    other: Object.keys(other).filter((kind) => other[kind]),
    drawn: [...since.drawn].filter((element) => keys.has(element) && element.isConnected).map((element) => [DOCUMENT_ID, keyOf(element)]),
    has_timers: timers.all > 0 || endingAnimations(leaving.patience).length > 0,
  };
}

async function observe(settings, limitMs) {
  installListeners();
  configure(settings);
  askShim(`step ${settings.step} ${settings.patience}`);
  const waiting = limitMs === null ? '' : await quiet(limitMs);
  const frame = settings.whole ? readFrame(settings.whole) : timedRead().frame;
  const reading = { frame, activity: activity(), waiting, excess: frame.excess };
  watchForLeaving(settings.patience);
  return JSON.stringify(reading);
}

function nextChange(limitMs) {
  return Promise.race([new Promise((resolve) => { wake = resolve; }), pause(limitMs)]);
}

// With no input to explain it, what keeps changing changes by itself.
function markRepeaters() {
  for (const [element, seen] of since.touched) if (seen.bursts > 1 && isSmall(element)) restless.add(element);
}
