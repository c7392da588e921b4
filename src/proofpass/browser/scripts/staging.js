// Holds a frame still for a picture or an audit, and says where things are in it. `release` undoes all of it.

const LONGEST_WAIT_MS = 1000;
const noCaret = new CSSStyleSheet();
noCaret.replaceSync('*, *::before, *::after { caret-color: transparent !important }');

let undoings = [];

function roots(root = document) {
  return [root, ...[...root.querySelectorAll('*')].flatMap((element) => (element.shadowRoot ? roots(element.shadowRoot) : []))];
}

const above = (node) => node.assignedSlot ?? node.parentElement ?? node.getRootNode().host ?? null;
const lineage = (node) => (node ? [node, ...lineage(above(node))] : []);
const within = (ms, work) => Promise.race([work, new Promise((resolve) => setTimeout(resolve, ms))]);
const running = () => roots().flatMap((root) => root.getAnimations())
  .filter((animation) => animation.playState === 'running' && animation.timeline instanceof DocumentTimeline);

// A long animation is paused, not finished: its end may be what closes a toast that the next step needs.
async function holdStill() {
  for (const root of roots()) {
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, noCaret];
    undoings.push(() => { root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => sheet !== noCaret); });
  }
  const endOf = (animation) => animation.effect?.getComputedTiming().endTime ?? 0;
  const brief = running().filter((animation) => endOf(animation) - animation.currentTime < LONGEST_WAIT_MS);
  await within(LONGEST_WAIT_MS, Promise.allSettled([document.fonts.ready, ...brief.map((animation) => animation.finished)]));
  for (const animation of running()) {
    const { currentTime, playbackRate } = animation;
    // `pause()` would make the animation deaf to the page's own `animation-play-state` for good.
    animation.playbackRate = 0;
    animation.currentTime = Number.isFinite(endOf(animation)) && playbackRate > 0 ? endOf(animation) - 0.01 : 0;
    undoings.push(() => Object.assign(animation, { playbackRate, currentTime }));
  }
  return document.fonts.status === 'loaded';
}

function keepScroll(boxes) {
  for (const box of boxes) {
    const { scrollLeft: left, scrollTop: top } = box;
    undoings.push(() => box.scrollTo({ left, top, behavior: 'instant' }));
  }
}

// The page is pictured from its top, so that what is fixed or sticky always stands in one place.
function scrollFor(key) {
  proofpass.staging.isScrolling = true;
  const element = proofpass.elementOf(key);
  keepScroll([...lineage(element), document.scrollingElement].filter(Boolean));
  if (element && isCutOff(element)) element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
  if (window === top) scrollTo({ left: 0, top: 0, behavior: 'instant' });
}

function isCutOff(element) {
  const rect = element.getBoundingClientRect();
  const scrolls = (box) => /auto|scroll/.test(getComputedStyle(box).overflow)
    && (box.scrollHeight > box.clientHeight || box.scrollWidth > box.clientWidth);
  const isPage = (box) => box === document.documentElement || (box === document.body && getComputedStyle(document.documentElement).overflow === 'visible');
  const line = lineage(element);
  const fixed = line.findIndex((box) => getComputedStyle(box).position === 'fixed');
  const limits = line.slice(1, fixed < 0 ? undefined : fixed + 1).filter((box) => !isPage(box) && scrolls(box)).map((box) => box.getBoundingClientRect());
  if (window !== top) limits.push(new DOMRect(0, 0, innerWidth, innerHeight));
  return limits.some((limit) => rect.top < limit.top - 1 || rect.left < limit.left - 1 || rect.bottom > limit.bottom + 1 || rect.right > limit.right + 1);
}

async function release() {
  for (const undo of undoings.reverse()) undo();
  undoings = [];
  // Scroll events come with the next frame, and ours are no effect of the step.
  if (proofpass.staging.isScrolling) await within(LONGEST_WAIT_MS / 4, new Promise(requestAnimationFrame));
  proofpass.staging.isScrolling = false;
}

function contentRects(node) {
  const range = document.createRange();
  range.selectNodeContents(node);
  return [...range.getClientRects()];
}

const edges = (rects) => [Math.min, Math.min, Math.max, Math.max]
  .map((pick, at) => rects.map((rect) => [rect.left, rect.top, rect.right, rect.bottom][at]).reduce((a, b) => pick(a, b)));

// With whatever text spills out of it.
function inkedBox(node) {
  const own = node instanceof Element ? [node.getBoundingClientRect()] : [];
  const rects = [...own, ...contentRects(node)].filter((rect) => rect.width && rect.height);
  const holder = node instanceof Element ? node : above(node);
  return rects.length && getComputedStyle(holder).visibility === 'visible' ? [edges(rects)] : [];
}

// All that might be drawn as text, however faintly, for the runner to search for secrets.
function texts() {
  return roots().flatMap((root) => {
    const found = [];
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    while (walker.nextNode()) {
      const node = walker.currentNode;
      if (/\S/.test(node.data) && !above(node)?.matches('script,style')) found.push([proofpass.keyOf(node), node.data]);
    }
    return found;
  });
}

// The members of the result are those of `_Layout` in browser/stills.py.
function layout(partKeys, secretKeys, masks) {
  const part = partKeys.map(proofpass.elementOf).filter(Boolean);
  const drawn = part.flatMap((element) => (element.getClientRects().length ? [element.getBoundingClientRect()] : contentRects(element)));
  const masked = [];
  for (const selector of masks) {
    try {
      masked.push(...roots().flatMap((root) => [...root.querySelectorAll(selector)]));
    } catch {
      return { bad_mask: selector };
    }
  }
  const page = document.scrollingElement ?? document.documentElement;
  const width = Math.max(page.scrollWidth, page.clientWidth);
  // A right-to-left page overflows to the left of its origin.
  const left = getComputedStyle(document.body ?? page).direction === 'rtl' ? page.clientWidth - width : 0;
  return {
    page: [left - scrollX, -scrollY, left - scrollX + width, Math.max(page.scrollHeight, page.clientHeight) - scrollY],
    part: drawn.length ? edges(drawn) : null,
    cut_off: part.some(isCutOff),
    masks: [...secretKeys.map(proofpass.elementOf).filter(Boolean), ...masked].flatMap(inkedBox),
  };
}

proofpass.staging = { holdStill, scrollFor, release, texts, layout };
