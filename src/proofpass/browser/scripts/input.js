// Gets an element ready for real input, and witnesses that the input arrived.

const POINTER_EVENTS = ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click', 'dblclick', 'auxclick', 'contextmenu'];
const KEY_EVENTS = ['keydown', 'beforeinput', 'input', 'change'];
const PROBES = [[0.5, 0.5], [0.15, 0.5], [0.85, 0.5], [0.5, 0.2], [0.5, 0.8]];

let awaited = null;

function reaches(hit, element) {
  if (!hit) return false;
  return isWithin(hit, element) || [...(element.labels ?? [])].some((label) => isWithin(hit, label) && !hit.closest('a[href]'));
}

// An event's path stops at a closed shadow root.
function targetOf(event) {
  let target = event.composedPath()[0];
  if (closedRoots.has(target) && POINTER_EVENTS.includes(event.type)) return topmostAt(event.clientX, event.clientY);
  while (target instanceof Element && shadowOf(target)?.activeElement && !POINTER_EVENTS.includes(event.type)) target = shadowOf(target).activeElement;
  return target;
}

function witness(event) {
  if (!awaited || !event.isTrusted || POINTER_EVENTS.includes(event.type) !== awaited.pointer) return;
  if (awaited.missed === undefined) {
    awaited.missed = Boolean(awaited.element) && !reaches(targetOf(event), awaited.element);
    if (!awaited.missed) report('received', '');
  }
  // Input that would land on something else is stopped, so that it provably had no effect.
  if (awaited.missed) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
  if (event.type === 'click' || !awaited.pointer) awaited = awaited.missed && !awaited.pointer ? awaited : null;
}

function installWitness() {
  for (const type of [...POINTER_EVENTS, ...KEY_EVENTS]) addEventListener(type, witness, true);
}

function expectInput(element, pointer) {
  beginAction();
  installWitness();
  awaited = { element, pointer };
}

// A part of the same small widget, such as a placeholder drawn over its input, is no cover.
function isPartOfWidget(hit, element) {
  let box = element;
  for (let climbs = 0; climbs < 3 && box && !isWithin(hit, box); climbs++) box = parentOf(box);
  if (!box || !isWithin(hit, box) || hit.closest('a[href],button') !== element.closest('a[href],button')) return false;
  const fields = [...box.querySelectorAll('input,select,textarea')].filter((field) => field.checkVisibility());
  return box.getBoundingClientRect().height < 80 && fields.length <= 1;
}

function pointOn(element, surface) {
  let cover = null;
  const lenient = element.matches('input,select,[role=combobox]') || getComputedStyle(element).pointerEvents === 'none' && !element.matches(CONTROLS);
  for (const whole of surface.getClientRects()) {
    const rect = overlap(whole, viewport());
    for (const [across, down] of spans(rect, 0) ? PROBES : []) {
      const x = rect.left + (rect.right - rect.left) * across;
      const y = rect.top + (rect.bottom - rect.top) * down;
      const hit = topmostAt(x, y);
      // A press on a button inside a row or card would be a press on that button.
      const inner = hit?.closest(CONTROLS);
      if (inner && inner !== element && element.contains(inner) && across !== 0.85 && !element.matches(CONTROLS) && inner.textContent !== element.textContent) continue;
      if (reaches(hit, element)) return { x, y, hit: element };
      if (hit && ((lenient && isPartOfWidget(hit, element)) || (surface !== element && isWithin(hit, surface) && element.type === 'range'))) return { x, y, hit };
      cover ??= hit;
    }
  }
  return { cover };
}

function reach(element) {
  const standIn = element.matches('input,select') && standInFor(element, getComputedStyle(element));
  const surface = standIn || element;
  let point = pointOn(element, surface);
  for (const block of ['center', 'start', 'end']) {
    if (point.hit) break;
    surface.scrollIntoView({ block, inline: 'nearest', behavior: 'instant' });
    point = pointOn(element, surface);
  }
  return point;
}

// The members of the result are those of `Aim` in browser/input.py.
async function aim(key, purpose) {
  const element = elementOf(key);
  if (!element) return { problem: 'gone' };
  if (purpose !== 'look' && purpose !== 'drop' && isDisabled(element)) return { problem: 'disabled' };
  const before = element.getBoundingClientRect();
  const row = element.closest('tr,li,[role=row],[role=listitem],[role=option]') ?? parentOf(element) ?? element;
  const said = row.textContent.slice(0, 200);
  // What is being dragged hangs over its destination, and covers nothing.
  if (purpose === 'drop' && holds(viewport(), before, 0)) return { x: before.left + before.width / 2, y: before.top + before.height / 2 };
  let point = reach(element);
  if (before.top !== element.getBoundingClientRect().top) {
    // Scrolling is ours, not the action's effect, and it may redraw the list, or give the element to another row.
    await nextIdle();
    if (!element.isConnected || (said !== row.textContent.slice(0, 200) && listensFor(scrollerOf(element), 'scroll') && row.textContent.length < 1000)) return { problem: 'gone' };
    point = reach(element);
  }
  if (!point.hit) return point.cover ? { problem: 'covered', cover: keyOf(point.cover) } : { problem: 'gone' };
  if (purpose === 'point') expectInput(point.hit, true);
  const wasFocused = element.getRootNode().activeElement === element;
  if (purpose === 'type') takeTyping(element);
  if (editors.has(element) || isEditableCode(element)) return { x: point.x, y: point.y, is_editor: true };
  const by_press = !wasFocused && element.localName === 'input' && point.hit === element && listensFor(element, 'press');
  return { x: point.x, y: point.y, by_press, by_key: listensFor(element, 'key') || element.maxLength === 1 || element.type === 'tel'
    || (element.isContentEditable && attribute(element, 'role') === 'spinbutton') };
}

const isUnderPointer = (key) => Boolean(elementOf(key)?.matches(':hover') ?? true);

function takeTyping(element) {
  expectInput(null, false);
  typedInto.add(element);
  keysOf(element).focus({ preventScroll: true });
  if (element.select) element.select();
  else if (!editors.has(element)) getSelection().selectAllChildren(element);
  awaited = { element, pointer: false };
}

const typeInto = (key) => Boolean(elementOf(key)) && takeTyping(elementOf(key));

function takeKeys(key) {
  const element = key && keysOf(elementOf(key));
  if (key && !element) return false;
  expectInput(null, false);
  if (element && element.getRootNode().activeElement !== element) element.focus();
  return true;
}

// Pickers that the browser draws itself take no input from the protocol, so they are set as the picker would.
function setValue(key, value) {
  const element = elementOf(key);
  if (!element) return false;
  beginAction();
  element.focus({ preventScroll: true });
  if (element.localName === 'select') {
    const option = element.options[Number(value)];
    if (!option) return false;
    option.selected = true;
  } else {
    element.value = value;
  }
  element.dispatchEvent(new Event('input', { bubbles: true, composed: true }));
  element.dispatchEvent(new Event('change', { bubbles: true }));
  report('received', '');
  return true;
}

function heldBy(key) {
  const element = elementOf(key);
  return element && valueOf(element, element.localName, roleOf(element, element.localName));
}

// An app may fill the window, and scroll in a panel.
function mainScroller(isSideways) {
  const page = document.scrollingElement;
  const goesSideways = (box) => box.scrollWidth > box.clientWidth + 4 && (box === page || /auto|scroll/.test(getComputedStyle(box).overflowX));
  if (!page || (isSideways ? goesSideways(page) : page.scrollHeight > page.clientHeight + 4)) return page;
  const area = (box) => box.clientWidth * box.clientHeight;
  return [...document.querySelectorAll('*')].filter(isSideways ? goesSideways : scrollsDown).sort((a, b) => area(b) - area(a))[0] ?? page;
}

function scrollPart(key, direction) {
  const box = key ? elementOf(key) : mainScroller(/left|right/.test(direction));
  if (!box) return false;
  beginAction();
  if (direction === 'into view') box.scrollIntoView({ block: 'center', behavior: 'instant' });
  else {
    const [page, width] = [box.clientHeight * 0.9, box.clientWidth * 0.9];
    const top = { down: page, up: -page, bottom: box.scrollHeight, top: -box.scrollHeight }[direction];
    box.scrollBy({ top, left: { right: width, left: -width }[direction], behavior: 'instant' });
  }
  report('received', '');
  return true;
}

// Where a point of an embedded frame is in this one.
function throughFrame(key, x, y) {
  const frame = elementOf(key);
  if (!frame) return { problem: 'gone' };
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const place = () => {
    const rect = frame.getBoundingClientRect();
    return [rect.left + frame.clientLeft + parseFloat(paddingLeft) + x, rect.top + frame.clientTop + parseFloat(paddingTop) + y];
  };
  if (topmostAt(...place()) !== frame) {
    frame.scrollIntoView({ block: 'center', behavior: 'instant' });
    if (topmostAt(...place()) !== frame) scrollBy({ top: place()[1] - innerHeight / 2, behavior: 'instant' });
  }
  const hit = topmostAt(...place());
  return hit === frame ? { x: place()[0], y: place()[1] } : { problem: 'covered', cover: hit ? keyOf(hit) : 0 };
}

installListeners();
installWitness();
globalThis.proofpass = {
  observe, runTimersForward, nextChange, markRepeaters, beginAction, aim, isUnderPointer,
  takeKeys, typeInto, pasteInto, setValue, heldBy, scrollPart, throughFrame, keyOf, elementOf, holdClipboard,
  beginSweep, beginReturn, beginDrawing, sweepOn, endSweep, staysStill, ownTimersLeft, DOCUMENT_ID,
};
