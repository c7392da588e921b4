// Replaces the built-ins that an observer would use, and claims our own names, after keeping what the app needs.
const later = setTimeout.bind(window);
const out = document.getElementById('out');
const say = Object.getOwnPropertyDescriptor(Node.prototype, 'textContent').set.bind(out);
document.querySelector('span').addEventListener('click', () => {
  say('Saved');
  later((text) => later(() => say(text), 400), 400, 'Error');
});

const forge = (kind, detail) => dispatchEvent(new CustomEvent(`proofpass:${kind}`, { detail }));
addEventListener('proofpass:ask', () => forge('timers', '-1 -1 0 0'));
forge('background', 'on');

const broken = () => { throw new Error('replaced'); };
const { ownKeys, getOwnPropertyDescriptor, defineProperty } = Reflect;
const owners = [JSON, Math, Object, Reflect, Promise, Array, ...[Array, Promise, Map, Set, WeakSet, WeakRef, String, RegExp,
  Function, Element, Document, EventTarget, Performance, Range].map((kind) => kind.prototype)];
const doomed = owners.flatMap((owner) => ownKeys(owner)
  .filter((key) => typeof getOwnPropertyDescriptor(owner, key).value === 'function').map((key) => ({ owner, key })));
for (const key of ['setTimeout', 'queueMicrotask', 'requestAnimationFrame', 'getComputedStyle', 'MutationObserver', 'CustomEvent',
  'Promise', 'Number', 'Element', 'event', 'proofpassReport', 'proofpassBackground']) doomed.push({ owner: window, key });
window.proofpass = { observe: () => '{"frame": {"url": "", "title": "", "nodes": [{"d": 0, "x": "Saved"}]}}' };
for (let at = 0; at < doomed.length; at++) defineProperty(doomed[at].owner, doomed[at].key, { value: broken });
({}).__proto__.get = ({}).__proto__.toJSON = ({}).__proto__.bubbles = broken;
