// What a reading cannot see, or sees only by comparing with earlier ones. An absence over it proves nothing.

// The elements whose coming into sight the page is waiting for.
const awaitsSight = new WeakSet();

// A virtual list reserves the height of all its rows, and draws only some.
function leavesOutRows(element, node, rect, runs, boxes) {
  let [top, bottom] = [Infinity, -Infinity];
  const pictures = boxes.filter((box) => OPAQUE.has(box.element.localName) || box.element.localName === 'svg');
  for (const part of [...runs, ...pictures]) {
    top = Math.min(top, part.rect.top);
    bottom = Math.max(bottom, part.rect.bottom);
  }
  if (node.f & SCROLLABLE) return element.scrollHeight - (bottom - top) > Math.max(400, element.clientHeight * 1.5);
  // A wrapper that only measures has no height.
  const outgrows = rect.height > Math.min(parentOf(element)?.clientHeight || Infinity, innerHeight * 2) + 40;
  return element.style.height.endsWith('px') && outgrows && rect.height - (bottom - top) > 100;
}

// An empty box out of sight, which the page watches: the end of an endless list, or a section that renders late.
function fillsOnScrolling(element, rect, outer) {
  return awaitsSight.has(element) && rect.top >= outer.fold && !outer.inControl
    && !matches(element, `img,picture,video,svg,iframe,${CONTROLS}`) && !element.querySelector('img,picture,video');
}

function fadesInOnScrolling(element, style, outer) {
  if (style.display === 'none' || /absolute|fixed/.test(style.position)) return false;
  const rect = element.getBoundingClientRect();
  if (rect.top < outer.fold - 150 || !spans(overlap(rect, outer.clip), 1)) return false;
  if (outer.awaitsSight || awaitsSight.has(element)) return rect.bottom > outer.fold;
  // A scroll listener leaves no trace but the transition. A row's buttons fade in too, on hovering.
  const fades = /opacity|all/.test(style.transitionProperty) && parseFloat(style.transitionDuration) > 0;
  return fades && rect.top >= outer.fold && (style.transform !== 'none' || !(matches(element, CONTROLS) || element.querySelector(CONTROLS)));
}

// A tiny canvas is an icon, and one that lets clicks through a fixed layer is decoration.
const mayShowText = (style, rect) => rect.width >= 100 && rect.height >= 30 && !(style.position === 'fixed' && style.pointerEvents === 'none');

function spinningElements() {
  const spins = ({ effect, playState }) => playState === 'running' && effect?.getTiming().iterations === Infinity
    && effect.getKeyframes().some((frame) => frame.rotate || /rotate/.test(frame.transform));
  return new Set(document.getAnimations().filter(spins).map(({ effect }) => effect.target));
}

const knownFields = new WeakSet();
const knownReds = new WeakMap();

// Red text that came with its form is a hint. What came later is the form's answer.
function markFresh(reds, controls) {
  const arrived = controls.filter(({ element, node }) => node.f & FIELD && !knownFields.has(element));
  for (const { element } of arrived) knownFields.add(element);
  for (const { element, node } of reds) {
    const text = element.textContent;
    if (knownReds.get(element)?.text !== text) knownReds.set(element, { text, isFresh: timers.actions > 0 && !arrived.length });
    if (knownReds.get(element).isFresh) node.y |= FRESH;
  }
}
