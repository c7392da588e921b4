// Runs in the page's own world, where timers and listeners live. It gives hints only: when to look again, what
// runs by itself, and what may be clickable. Evidence is read from the isolated world.
// The page may replace any built-in later, so each is taken now, and no array is spread or destructured.
(() => {
  const { apply } = Reflect;
  const { setTimeout: later, queueMicrotask: soon, CustomEvent: Signal, WeakRef: Ref, Proxy: Wrapper } = window;
  const { addEventListener: listen, dispatchEvent: dispatch } = EventTarget.prototype;
  const sourceOf = Function.prototype.toString;
  const now = performance.now.bind(performance);
  const { Element: AnyElement, Number: toNumber } = window;
  const { slice } = String.prototype;
  const { exec } = RegExp.prototype;
  const { then } = Promise.prototype;
  const { deref } = Ref.prototype;
  const select = document.querySelectorAll.bind(document);
  const currentEvent = Object.getOwnPropertyDescriptor(window, 'event').get.bind(window);
  const detailOf = Object.getOwnPropertyDescriptor(Signal.prototype, 'detail').get;
  const withOwnMethods = (Kind) => Object.setPrototypeOf(new Kind(), Object.create(null, Object.getOwnPropertyDescriptors(Kind.prototype)));

  const SHORT_MS = 1000;
  // How long one callback may keep setting itself again before it counts as polling.
  const LOOP_MS = { loading: 300, acting: 2000 };
  const INPUT = /^(?:click|dblclick|mouse(?:up|down)|pointer(?:up|down)|key|input|change|submit|drop)/;
  const HANDLED = /^(?:click|dblclick|mousedown|mouseup|pointerdown|pointerup|keydown|keypress|wheel)$/;

  const timers = withOwnMethods(Map);
  const intervals = withOwnMethods(Set);
  const spent = withOwnMethods(Map);
  const loops = withOwnMethods(Set);
  let listeners = [];
  let epoch = 0;
  let timersSet = 0;
  let depth = 0;

  const tell = (kind, detail, target = window) =>
    apply(dispatch, target, [new Signal(`proofpass:${kind}`, { __proto__: null, detail, composed: true })]);
  const wrap = (owner, name, call) => { owner[name] = new Wrapper(owner[name], { __proto__: null, apply: call }); };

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

  wrap(window, 'setTimeout', (native, self, given) => {
    const { 0: callback, 1: wait } = given;
    if (typeof callback !== 'function') return apply(native, self, given);
    listenForQuestions();
    const delay = toNumber(wait) || 0;
    const source = apply(slice, apply(sourceOf, callback, []), [0, 200]);
    // Every `sleep` has the same source, so those are told apart by their length.
    const signature = source.length < 40 ? `${delay} ${source}` : source;
    const byInput = apply(exec, INPUT, [currentEvent()?.type ?? '']) !== null;
    const used = spent.get(signature) ?? 0;
    if (byInput) loops.delete(signature);
    else if (used > 15 && used + delay > (epoch ? LOOP_MS.acting : LOOP_MS.loading)) loops.add(signature);
    const own = byInput || !(depth || (delay && loops.has(signature)) || used > LOOP_MS.acting);
    const born = epoch;
    given[0] = function (...args) {
      timers.delete(id);
      if (!own || (born !== epoch && delay > SHORT_MS)) return proofpassBackground(callback, this, args);
      if (!byInput) spent.set(signature, (spent.get(signature) ?? 0) + (delay || 20));
      return apply(callback, this, args);
    };
    const id = apply(native, self, given);
    if (own) {
      timers.set(id, { delay, due: now() + delay, born, byInput, signature });
      timersSet += byInput;
    }
    return id;
  });

  wrap(window, 'setInterval', (native, self, given) => {
    const callback = given[0];
    if (typeof callback !== 'function') return apply(native, self, given);
    const born = depth ? 0 : epoch;
    given[0] = function (...args) {
      return born && born === epoch ? apply(callback, this, args) : proofpassBackground(callback, this, args);
    };
    const id = apply(native, self, given);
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
    : apply(then, proofpassBackground(native, self, args), [(result) => { enterBackground(); return result; }]);
  wrap(window, 'fetch', carryBackground);
  wrap(Response.prototype, 'json', carryBackground);
  wrap(Response.prototype, 'text', carryBackground);
  wrap(XMLHttpRequest.prototype, 'send', (native, self, args) =>
    depth ? proofpassBackground(native, self, args) : apply(native, self, args));

  wrap(EventTarget.prototype, 'addEventListener', (native, self, args) => {
    if (self instanceof AnyElement && typeof args[0] === 'string' && apply(exec, HANDLED, [args[0]])) {
      listeners[listeners.length] = { element: new Ref(self), type: args[0] };
    }
    return apply(native, self, args);
  });

  const announced = withOwnMethods(WeakSet);
  function announceListeners() {
    const waiting = listeners;
    listeners = [];
    for (let at = 0; at < waiting.length; at++) {
      const element = apply(deref, waiting[at].element, []);
      if (element?.isConnected) tell('listens', waiting[at].type, element);
      else if (element) listeners[listeners.length] = waiting[at];
    }
    const candidates = select('div,span,li,i,img,svg,p,a:not([href]),th,label,input');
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

  function answer(event) {
    const detail = apply(detailOf, event, []);
    if (detail === 'listeners') announceListeners();
    if (detail === 'timers') reportTimers();
    if (detail === 'begin') {
      epoch++;
      timersSet = 0;
      spent.clear();
    }
  }

  // Adding a listener twice does nothing, and `document.open` removes them all.
  const listenForQuestions = () => apply(listen, window, ['proofpass:ask', answer]);
  listenForQuestions();
})();
