// Code editors: a box that draws its own lines, while an input that nobody sees takes the keys.

// For each such box, `keys` is that input and `surface` holds the lines.
let editors = new WeakMap();

function findEditors(root) {
  for (const keys of root.querySelectorAll('textarea,[role=textbox]')) {
    // One that cannot be changed shows code, which is text like any other.
    const isLocked = keys.readOnly || keys.disabled || attribute(keys, 'aria-autocomplete') === 'none';
    if (isLocked || !(keys.localName === 'textarea' || keys.editContext) || !keys.checkVisibility({ visibilityProperty: true })) continue;
    let seen = keys.getBoundingClientRect();
    for (let box = keys.parentElement, climbs = 0; box && box !== document.body && climbs < 3; box = box.parentElement, climbs++) {
      if (getComputedStyle(box).overflow === 'visible') continue;
      const rect = box.getBoundingClientRect();
      if (rect.width < 100 || rect.height < 14) {
        seen = overlap(seen, rect);
        continue;
      }
      const surface = (keys.editContext || !spans(seen, 12)) && surfaceIn(box, keys, 6);
      if (surface) editors.set(box, { keys, surface });
      break;
    }
  }
}

// The part that invites typing by its cursor. A terminal does so as a whole, and is no field.
function surfaceIn(box, keys, levels) {
  if (!levels || getComputedStyle(box).cursor === 'text') return null;
  for (const child of box.children) {
    if (child === keys || matches(child, CONTROLS) || !child.checkVisibility()) continue;
    const invites = getComputedStyle(child).cursor === 'text' && !child.contains(keys) && !child.isContentEditable;
    const found = invites && child.firstElementChild && child.offsetWidth > 50 ? child : surfaceIn(child, keys, levels - 1);
    if (found) return found;
  }
  return null;
}

// Numbers in the margin have another cursor, a caret has no width, and a placeholder takes no room.
function linesIn(block, lines = []) {
  const { cursor, visibility } = getComputedStyle(block);
  if (cursor !== 'text' || visibility !== 'visible' || !block.firstChild) return lines;
  const inner = [...block.children].filter((child) => child.localName !== 'span' && !getComputedStyle(child).display.startsWith('inline'));
  for (const child of inner) linesIn(child, lines);
  const rect = block.getBoundingClientRect();
  if (!inner.length && rect.width > 3 && rect.height) lines.push({ block, rect });
  return lines;
}

function readEditor(box) {
  const lines = linesIn(editors.get(box).surface).sort((a, b) => a.rect.top - b.rect.top);
  const texts = lines.map(({ block }) => block.textContent.replace(/\u00a0|·\u200c/g, ' ').replaceAll('\u200b', ''));
  return { text: texts.join('\n').trim().toWellFormed(), isWhole: !lines.length || !leavesOutLines(box, lines[0], lines.at(-1)) };
}

// Room is kept for the lines that are not drawn. Room below a last line that is in sight is only room.
function leavesOutLines(box, first, last) {
  const sheets = [];
  for (let up = first.block; up !== box; up = up.parentElement) sheets.push(up.getBoundingClientRect());
  const { top, bottom } = box.getBoundingClientRect();
  const slack = Math.min(first.rect.height, last.rect.height, 16) * 0.75;
  return sheets.some((sheet) => (sheet.top < top - 1 && sheet.top < first.rect.top - slack)
    || (last.rect.bottom >= bottom - 2 && sheet.bottom > last.rect.bottom + slack));
}

// The hidden field that the editor was put in place of, and which keeps the label.
function replacedBy(box) {
  const before = box.previousElementSibling;
  return before?.localName === 'textarea' && !before.checkVisibility() ? before : null;
}

const isReplaced = (field) => editors.has(field.nextElementSibling) && replacedBy(field.nextElementSibling) === field;

function describeEditor(box, depth) {
  const { keys } = editors.get(box);
  const { text, isWhole } = readEditor(box);
  const own = describe(keys, keys.localName, depth);
  const old = replacedBy(box) ? describe(replacedBy(box), 'textarea', depth) : {};
  // What an editor calls itself by default is no label.
  const name = old.n || givenName(box, box.localName, 'textbox') || (/^editor content\b/i.test(own.n) ? '' : own.n);
  const flags = CONTROL | FIELD | EDITABLE | (own.f & FOCUSED) | ((own.f | old.f) & (REQUIRED | INVALID)) | (isWhole ? 0 : PARTIAL);
  const node = { d: depth, g: box.localName, k: keyOf(box), r: 'textbox', f: flags, y: CODE };
  const optional = { n: name, v: text, p: old.p ?? own.p, i: old.i ?? attribute(box, 'id') };
  for (const member in optional) if (optional[member]) node[member] = optional[member];
  return node;
}

// The other kind of code editor is an editable box, set as code is.
function isEditableCode(element) {
  if (!isEditingHost(element) || attribute(element, 'aria-multiline') !== 'true') return false;
  const { fontFamily, whiteSpace } = getComputedStyle(element);
  return /mono/i.test(fontFamily) && /^(?:pre|break)/.test(whiteSpace);
}

// `innerText` would count an empty line twice.
function codeIn(host) {
  const lines = [...host.childNodes];
  return (lines.every((line) => line.localName === 'div') ? lines.map((line) => line.innerText.replace(/\n$/, '')).join('\n') : host.innerText).trim();
}

// It keeps an empty block in the place of the lines that it does not draw.
const hasGap = (host) => [...host.children].some((child) => !child.firstChild && child.style?.height && child.offsetHeight > 12);

function showsOnlyPlaceholder(host) {
  const hint = host.querySelector('[contenteditable=false][aria-hidden=true]');
  return Boolean(hint?.textContent) && hint.textContent === host.textContent;
}

const keysOf = (element) => editors.get(element)?.keys ?? element;

// An editor closes brackets, indents and suggests as keys arrive, but takes pasted text as it is.
// Returns whether the text is still to be inserted, since nothing took the paste.
function pasteInto(key, text) {
  const keys = keysOf(elementOf(key));
  if (!keys || awaited?.missed || keys.getRootNode().activeElement !== keys) return false;
  const clipboardData = new DataTransfer();
  clipboardData.setData('text/plain', text);
  return keys.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true, composed: true }));
}
