// Builds elements, and brings a drawn tree up to date without disturbing focus, caret or scroll.
// Text is only ever set as text, so nothing that a page or a spec says can become markup.

const PROPERTY = /^(?:on[a-z]+|value|checked|key|box)$/;

/** A name that begins with `on` is a listener. `key` ties the element to its drawn twin. False, null and '' children are left out. */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  element.given = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (PROPERTY.test(name)) element.given[name] = value;
    else if (value !== false && value != null) element.setAttribute(name, value === true ? '' : value);
  }
  element.append(...present(children));
  return assign(element, element.given);
}

export const button = (label, onclick, attributes = {}) => h('button', { type: 'button', onclick, ...attributes }, label);
export const tag = (tone, text = tone) => h('span', { class: `tag ${tone}` }, text);
export const sentence = (text) => text && `${text[0].toUpperCase()}${text.slice(1)}${/[.?!]$/.test(text) ? '' : '.'}`;

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function assign(element, given) {
  for (const name of Object.keys({ ...element.given, ...given })) {
    if (name === 'box') place(element, given.box);
    else if (element[name] !== given[name]) element[name] = given[name] ?? null;
  }
  element.given = given;
  return element;
}

// In thousandths of the parent. The page's policy allows no `style` attribute.
function place(element, [left, top, right, bottom]) {
  element.style.inset = [top, 1000 - right, 1000 - bottom, left].map((edge) => `${edge / 10}%`).join(' ');
}

export function patch(parent, ...children) {
  const wanted = present(children).map((child) => (child instanceof Node ? child : new Text(child)));
  const unused = new Set(parent.childNodes);
  const drawn = wanted.map((node) => {
    const twin = [...unused].find((old) => old.nodeName === node.nodeName && old.key === node.key);
    unused.delete(twin);
    return twin ? update(twin, node) : node;
  });
  for (const old of unused) old.remove();
  drawn.forEach((node, at) => parent.childNodes[at] === node || parent.insertBefore(node, parent.childNodes[at] ?? null));
}

function update(old, node) {
  if (node instanceof Text) return old.data === node.data ? old : Object.assign(old, { data: node.data });
  if (old instanceof HTMLDetailsElement) node.open = old.open;
  for (const name of old.getAttributeNames()) if (name !== 'style' && !node.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of node.attributes) {
    if (name !== 'style' && old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patch(old, [...node.childNodes]);
  return assign(old, node.given);
}
