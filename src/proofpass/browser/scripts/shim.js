// Runs in the page's own world, where timers and listeners live. It gives hints only: when to look again, what
// runs by itself, and what may be clickable. Evidence is read from the isolated world.
(() => {
  const { apply } = Reflect;
  const { setTimeout: later, queueMicrotask: soon, CustomEvent: Signal, WeakRef: Ref, Proxy: Wrapper } = window;
  const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
  const sourceOf = Function.prototype.toString;
  const now = performance.now.bind(performance);

  const SHORT_MS = 1000;
  // How long one callback may keep setting itself again before it counts as polling.
  const LOOP_MS = { loading: 300, acting: 2000 };
  const INPUT = /^(?:click|dblclick|mouse(?:up|down)|pointer(?:up|down)|key|input|change|submit|drop)/;
  const HANDLED = /^(?:click|dblclick|mousedown|mouseup|pointerdown|pointerup|keydown|keypress|wheel)$/;

  const timers = new Map();
  const intervals = new Set();
  const spent = new Map();
  const loops = new Set();
  let listeners = [];
  let epoch = 0;
  let timersSet = 0;
  let depth = 0;

  const tell = (kind, detail, target = window) =>
    apply(dispatch, target, [new Signal(`proofpass:${kind}`, { detail, composed: true })]);
  const wrap = (owner, name, call) => { owner[name] = new Wrapper(owner[name], { apply: call }); };

  // Background work reaches a few microtasks past its callback, as far as an `await` or two.
  function enterBackground() {
    if (!depth++) tell('background', 'on');
    let turns = 12;
    const leave = () => { if (turns--) apply(soon, window, [leave]); else if (!--depth) tell('background', 'off'); };
    apply(soon, window, [leave]);
  }
  // The name shows in stack traces, which is how requests and exceptions are told from the step's own.
  function proofpassBackground(callback, self, args) {
    enterBackground();
    return apply(callback, self, args);
  }

  wrap(window, 'setTimeout', (native, self, [callback, wait, ...args]) => {
    if (typeof callback !== 'function') return apply(native, self, [callback, wait, ...args]);
    const delay = Number(wait) || 0;
    const source = apply(sourceOf, callback, []).slice(0, 200);
    // Every `sleep` has the same source, so those are told apart by their length.
    const signature = source.length < 40 ? `${delay} ${source}` : source;
    const byInput = INPUT.test(window.event?.type ?? '');
    const used = spent.get(signature) ?? 0;
    if (byInput) loops.delete(signature);
    else if (used > 15 && used + delay > (epoch ? LOOP_MS.acting : LOOP_MS.loading)) loops.add(signature);
    const own = byInput || !(depth || (delay && loops.has(signature)) || used > LOOP_MS.acting);
    const born = epoch;
    const id = apply(native, self, [function () {
      timers.delete(id);
      if (!own || (born !== epoch && delay > SHORT_MS)) return proofpassBackground(callback, this, args);
      if (!byInput) spent.set(signature, (spent.get(signature) ?? 0) + (delay || 20));
      return apply(callback, this, args);
    }, wait]);
    if (own) {
      timers.set(id, { delay, due: now() + delay, born, byInput, signature });
      timersSet += byInput;
    }
    return id;
  });

  wrap(window, 'setInterval', (native, self, [callback, wait, ...args]) => {
    if (typeof callback !== 'function') return apply(native, self, [callback, wait, ...args]);
    const born = depth ? 0 : epoch;
    const id = apply(native, self, [function () {
      return born && born === epoch ? apply(callback, this, args) : proofpassBackground(callback, this, args);
    }, wait]);
    intervals.add(id);
    return id;
  });

  for (const name of ['clearTimeout', 'clearInterval']) {
    wrap(window, name, (native, self, args) => {
      // A timer that is put off again and again has also kept the page waiting.
      const timer = timers.get(args[0]);
      if (timer && !timer.byInput) spent.set(timer.signature, (spent.get(timer.signature) ?? 0) + timer.delay - (timer.due - now()));
      timers.delete(args[0]);
      intervals.delete(args[0]);
      return apply(native, self, args);
    });
  }

  const carryBackground = (native, self, args) => !depth ? apply(native, self, args)
    : proofpassBackground(native, self, args).then((result) => { enterBackground(); return result; });
  wrap(window, 'fetch', carryBackground);
  wrap(Response.prototype, 'json', carryBackground);
  wrap(Response.prototype, 'text', carryBackground);
  wrap(XMLHttpRequest.prototype, 'send', (native, self, args) =>
    depth ? proofpassBackground(native, self, args) : apply(native, self, args));

  wrap(EventTarget.prototype, 'addEventListener', (native, self, args) => {
    if (self instanceof Element && typeof args[0] === 'string' && HANDLED.test(args[0])) {
      listeners[listeners.length] = { element: new Ref(self), type: args[0] };
    }
    return apply(native, self, args);
  });

  const announced = new WeakSet();
  function announceListeners() {
    const waiting = listeners;
    listeners = [];
    for (let at = 0; at < waiting.length; at++) {
      const element = waiting[at].element.deref();
      if (element?.isConnected) tell('listens', waiting[at].type, element);
      else if (element) listeners[listeners.length] = waiting[at];
    }
    const candidates = document.querySelectorAll('div,span,li,i,img,svg,p,a:not([href]),th,label,input');
    for (let at = 0; at < candidates.length; at++) {
      const element = candidates[at];
      const type = element.onclick || element.ondblclick ? 'click' : element.onkeydown || element.onkeypress ? 'keydown' : '';
      if (type && !announced.has(element)) {
        announced.add(element);
        tell('listens', type, element);
      }
    }
  }

  function reportTimers() {
    let short = -1;
    let long = -1;
    timers.forEach(({ delay, due, born, byInput }) => {
      const left = due > now() ? due - now() : 0;
      if (delay <= SHORT_MS) short = left > short ? left : short;
      else if (born === epoch && byInput) long = left > long ? left : long;
    });
    tell('timers', `${short} ${long} ${timersSet} ${intervals.size + loops.size}`);
  }

  apply(listen, window, ['proofpass:ask', ({ detail }) => {
    if (detail === 'listeners') announceListeners();
    if (detail === 'timers') reportTimers();
    if (detail === 'begin') {
      epoch++;
      timersSet = 0;
      spent.clear();
    }
  }]);
})();
