// The line to the server: commands, its state, the live pictures, and the person's gestures.

import { redraw, state } from './store.js';

const RETRY_MILLISECONDS = 1000;

if (location.hash) sessionStorage.setItem('token', location.hash.slice(1));
history.replaceState(null, '', '/');
addEventListener('hashchange', () => location.reload());
const token = sessionStorage.getItem('token') ?? '';

let socket;

/** Runs a command, such as `steps/pause`. It throws a refusal. */
export async function ask(command, body = {}) {
  const headers = { Authorization: `Bearer ${token}`, 'Content-Type': 'application/json' };
  const sent = fetch(`/api/${command}`, { method: 'POST', headers, body: JSON.stringify(body) });
  const reply = await sent.catch(() => Promise.reject(new Error('The studio does not answer. Your words are kept.')));
  if (reply.ok) return reply.json();
  const isJson = reply.headers.get('Content-Type')?.includes('json');
  throw new Error(isJson ? (await reply.json()).refusal : await reply.text());
}

/** Like `ask`, but shows a refusal to the person, and then gives undefined. */
export async function call(command, body) {
  state.refusal = '';
  try {
    return await ask(command, body);
  } catch (error) {
    state.refusal = error.message;
    return undefined;
  } finally {
    redraw();
  }
}

/** Runs only the newest of the calls that come while one is under way. */
export function newestOnly(work) {
  let next = null;
  let isAtWork = false;
  return async (...given) => {
    next = given;
    if (isAtWork) return;
    isAtWork = true;
    while (next) {
      const newest = next;
      next = null;
      await work(...newest).catch(() => {});
    }
    isAtWork = false;
  };
}

export function sendGesture(gesture) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(gesture));
}

export function connect(onPicture) {
  socket = new WebSocket(`ws://${location.host}/api/socket`, ['proofpass', token.replace(/[^\w-]/g, '') || 'none']);
  socket.onmessage = ({ data }) => {
    if (data instanceof Blob) return onPicture(data);
    Object.assign(state, JSON.parse(data), { link: 'open' });
    return redraw();
  };
  socket.onclose = () => {
    state.link = 'lost';
    redraw();
    setTimeout(connect, RETRY_MILLISECONDS, onPicture);
  };
}
