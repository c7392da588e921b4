// Runs in the page's own world, where timers and listeners live. It gives hints only: when to look again, what
// runs by itself, and what may be clickable. Evidence is read from the isolated world.
// The page may replace any built-in later, so each is taken now, and no array is spread or destructured.
(() => {
  const { apply } = Reflect;
  const { setTimeout: later, queueMicrotask: soon, CustomEvent: Signal, WeakRef: Ref, Proxy: Wrapper } = window;
  const { addEventListener: listen, removeEventListener: unlisten, dispatchEvent: dispatch } = EventTarget.prototype;
  const sourceOf = Function.prototype.toString;
  const realNow = performance.now.bind(performance);
  const { Element: AnyElement, Number: toNumber, Date: RealDate, clearTimeout: cancel, cancelAnimationFrame: cancelFrame } = window;
  const { construct } = Reflect;
  const { slice } = String.prototype;
  const { slice: sliceList } = Array.prototype;
  const { exec } = RegExp.prototype;
  const { then } = Promise.prototype;
  const { deref } = Ref.prototype;
  const select = document.querySelectorAll.bind(document);
  const currentEvent = Object.getOwnPropertyDescriptor(window, 'event').get.bind(window);
  const detailOf = Object.getOwnPropertyDescriptor(Signal.prototype, 'detail').get;
  const withOwnMethods = (Kind) => Object.setPrototypeOf(new Kind(), Object.create(null, Object.getOwnPropertyDescriptors(Kind.prototype)));

  const SHORT_MS = 1000;
  const SLOWEST_FRAME_MS = 100;
  // How long one callback may keep setting itself again before it counts as polling.
  const LOOP_MS = { loading: 300, acting: 2000 };
  // Run forward, what repeats gets this many turns, spread over the time.
  const TICKS = 5;
  const TYPING = /^(?:input|change|keyup)$/;
  const READ = /^(?:get|head|)$/i;
  const INPUT = /^(?:click|dblclick|mouse(?:up|down)|pointer(?:up|down)|key|input|change|submit|drop)/;
  const LEAVING = /^(?:beforeunload|pagehide|unload|visibilitychange)$/;
  const HANDLED = /^(?:click|dblclick|mousedown|mouseup|pointerdown|pointerup|keydown|keypress|wheel|scroll)$/;

  const timers = withOwnMethods(Map);
  const spent = withOwnMethods(Map);
  const firstSeen = withOwnMethods(Map);
  const signatures = withOwnMethods(WeakMap);
  const loops = withOwnMethods(Set);
  let listeners = [];
  let hearsScrolling = false;
  let epoch = 0;
  let timersSet = 0;
  let depth = 0;
  // For each epoch, which is one action: its step, and how long that step's outcome may take.
  const actions = { __proto__: null };
  // Whose late timer is running. Null for the page's own background work.
  let cause = null;
  // While timers are run forward: where that ends, how often each has run, and what it waits for.
  let forward = null;
  let ahead = 0;
  let patience = 0;
  const now = () => realNow() + ahead;

  const tell = (kind, detail, target = window) =>
    apply(dispatch, target, [new Signal(`proofpass:${kind}`, { __proto__: null, detail, composed: true })]);
  const wrap = (owner, name, call) => { owner[name] = new Wrapper(owner[name], { __proto__: null, apply: call }); };

  // Background work reaches a few microtasks past its callback, as far as an `await` or two.
  function enterBackground(whose) {
    if (!depth++ || cause?.step !== whose?.step) tell('background', `${whose?.step ?? 0}`);
    cause = whose;
    let turns = 12;
    const leave = () => { if (turns--) apply(soon, window, [leave]); else if (!--depth) tell('background', ''); };
    apply(soon, window, [leave]);
  }

  // The name shows in stack traces, which is how requests and exceptions are traced to the step that set them off.
  const runners = { __proto__: null };
  function inBackground(whose, callback, self, args) {
    const name = `proofpassBackground${whose?.step ?? ''}`;
    runners[name] ??= { [name](work, that, given) { return apply(work, that, given); } }[name];
    enterBackground(whose);
    return runners[name](callback, self, args);
  }

  function causeOf({ own, born, delay, inherited, repeats, isNew }) {
    const source = own || isNew || repeats ? actions[born] : inherited;
    return source && delay <= source.left ? { step: source.step, left: source.left - delay } : null;
  }

  const argumentsOf = (given) => apply(sliceList, given, [2]);

  wrap(window, 'setTimeout', (native, self, given) => {
    const { 0: callback, 1: wait } = given;
    if (typeof callback !== 'function') return apply(native, self, given);
    listenForQuestions();
    const delay = toNumber(wait) || 0;
    const source = apply(slice, apply(sourceOf, callback, []), [0, 200]);
    // Every `sleep` has the same source, so those are told apart by their length. One function is one timer, whatever it waits.
    const signature = signatures.get(callback) ?? (source.length < 40 ? `${delay} ${source}` : source);
    signatures.set(callback, signature);
    const event = currentEvent()?.type ?? '';
    const byInput = apply(exec, INPUT, [event]) !== null;
    const used = spent.get(signature) ?? 0;
    if (!firstSeen.has(signature)) firstSeen.set(signature, epoch);
    if (byInput) loops.delete(signature);
    else if (used > 15 && used + delay > (epoch ? LOOP_MS.acting : LOOP_MS.loading)) loops.add(signature);
    const own = byInput || !(depth || (delay && loops.has(signature)) || used > LOOP_MS.acting);
    const timer = {
      callback, args: argumentsOf(given), delay, due: now() + delay, born: epoch, byInput, signature, own,
      // A loop that an action began, as one that asks how a job went, stays that action's.
      isNew: !depth && firstSeen.get(signature) === epoch,
      inherited: depth ? cause : null, byTyping: apply(exec, TYPING, [event]) !== null,
    };
    given[0] = function (...args) {
      timers.delete(id);
      if (!own || (timer.born !== epoch && delay > SHORT_MS)) return inBackground(causeOf(timer), callback, this, args);
      if (!byInput) spent.set(signature, (spent.get(signature) ?? 0) + (delay || 20));
      return apply(callback, this, args);
    };
    const id = apply(native, self, given);
    timers.set(id, timer);
    timersSet += byInput;
    return id;
  });

  wrap(window, 'setInterval', (native, self, given) => {
    const { 0: callback, 1: wait } = given;
    if (typeof callback !== 'function') return apply(native, self, given);
    const born = depth ? 0 : epoch;
    const delay = toNumber(wait) || 0;
    const timer = { callback, args: argumentsOf(given), delay, due: now() + delay, born, repeats: true, ends: now() + patience };
    given[0] = function (...args) {
      timer.due = now() + delay;
      return born && born === epoch ? apply(callback, this, args) : inBackground(now() < timer.ends ? causeOf(timer) : null, callback, this, args);
    };
    const id = apply(native, self, given);
    timers.set(id, timer);
    return id;
  });

  for (const name of ['clearTimeout', 'clearInterval']) {
    wrap(window, name, (native, self, args) => {
      // A timer that is put off again and again has also kept the page waiting.
      const timer = timers.get(args[0]);
      if (timer?.own && !timer.byInput) spent.set(timer.signature, (spent.get(timer.signature) ?? 0) + timer.delay - (timer.due - now()));
      timers.delete(args[0]);
      return apply(native, self, args);
    });
  }

  if (window.Scheduler) {
    wrap(Scheduler.prototype, 'postTask', (native, self, { 0: task, 1: options }) => {
      if (!options?.delay || options.signal) return apply(native, self, [task, options]);
      return new Promise((resolve) => window.setTimeout(() => resolve(apply(native, self, [task, { ...options, delay: 0 }])), options.delay));
    });
  }

  // An animation that an action began may end in a write. Its frames have negative ids.
  let frameOf = null;
  wrap(window, 'requestAnimationFrame', (native, self, given) => {
    const { 0: callback } = given;
    const born = frameOf ?? (depth ? 0 : epoch);
    if (typeof callback !== 'function') return apply(native, self, given);
    const run = (time) => {
      timers.delete(-id);
      frameOf = born;
      try { callback(time); } finally { frameOf = null; }
    };
    const id = apply(native, self, [run]);
    if (born) timers.set(-id, { callback: run, delay: 0, due: now(), born, isNew: true, isFrame: true, signature: 'frame' });
    return id;
  });
  wrap(window, 'cancelAnimationFrame', (native, self, args) => {
    timers.delete(-args[0]);
    return apply(native, self, args);
  });

  // A debounce looks at the clock, and sets its timer again if it has come early.
  wrap(RealDate, 'now', (native, self, args) => apply(native, self, args) + (ahead | 0));
  wrap(Performance.prototype, 'now', (native, self, args) => apply(native, self, args) + ahead);
  const LaterDate = new Wrapper(RealDate, {
    __proto__: null,
    construct: (target, args, kind) => construct(target, args.length ? args : [RealDate.now()], kind),
  });

  function beginForward(horizon) {
    forward = { end: now() + horizon, tick: horizon / TICKS, runs: withOwnMethods(Map), writes: 0, reads: 0, step: 0 };
    if (window.Date === RealDate) window.Date = LaterDate;
  }

  function endForward() {
    timers.forEach((timer) => { if (timer.repeats) timer.due = realNow() + timer.delay; });
    forward = null;
    ahead = 0;
    if (window.Date === LaterDate) window.Date = RealDate;
  }

  function runNextTimer(isWanted) {
    let next = null;
    timers.forEach((timer, id) => {
      const runs = forward.runs.get(timer.signature ?? id) ?? 0;
      const due = timer.due + (runs > 1 && timer.delay < forward.tick ? forward.tick - timer.delay : 0);
      const whose = timer.repeats && due > timer.ends ? null : causeOf(timer);
      if (runs < 2 * TICKS && ((whose && !timer.repeats) || due <= forward.end) && isWanted(timer, whose) && !(next?.due <= due)) next = { timer, id, due, runs, whose };
    });
    tell('advanced', next ? `${next.whose?.step ?? 0}` : '');
    if (!next) return;
    const { timer, id, due, runs, whose } = next;
    forward.runs.set(timer.signature ?? id, runs + 1);
    forward.step = whose?.step ?? 0;
    if (due > now()) ahead += due - now();
    if (timer.repeats) timer.due = now() + timer.delay;
    else if (timers.delete(id)) apply(timer.isFrame ? cancelFrame : cancel, window, [timer.isFrame ? -id : id]);
    inBackground(whose, timer.callback, window, timer.isFrame ? [now()] : timer.args);
  }

  // No timer is run while an answer is due, or the page would give up on it.
  function awaitAnswer(method) {
    const waiting = forward;
    const kind = apply(exec, READ, [method ?? '']) ? 'reads' : 'writes';
    if (!waiting || (kind === 'reads' && !waiting.step)) return () => {};
    waiting[kind]++;
    return () => { waiting[kind]--; };
  }

  function carryBackground(native, self, args, onAnswer) {
    if (!depth && !forward) return apply(native, self, args);
    const whose = depth ? cause : forward.step ? { step: forward.step, left: 0 } : null;
    const resume = () => { onAnswer?.(); enterBackground(whose); };
    return apply(then, inBackground(whose, native, self, args), [(result) => { resume(); return result; }, (error) => { resume(); throw error; }]);
  }
  const carry = (native, self, args) => depth ? inBackground(cause, native, self, args) : apply(native, self, args);

  // What a service worker answers cannot be paused, and a body that nobody reads is never handed over.
  const { clone, arrayBuffer } = Response.prototype;
  const workers = 'serviceWorker' in navigator && window.origin !== 'null' ? navigator.serviceWorker : null;
  function withBodyLoaded(response) {
    apply(then, apply(arrayBuffer, apply(clone, response, []), []), [null, () => {}]);
    return response;
  }

  wrap(window, 'fetch', (native, self, args) => {
    const method = args[1]?.method ?? args[0]?.method;
    const answer = carryBackground(native, self, args, forward && awaitAnswer(method));
    return workers?.controller && !apply(exec, READ, [method ?? '']) ? apply(then, answer, [withBodyLoaded]) : answer;
  });
  wrap(Navigator.prototype, 'sendBeacon', carry);
  wrap(XMLHttpRequest.prototype, 'send', (native, self, args) => {
    if (forward) apply(listen, self, ['loadend', awaitAnswer(args[0] == null ? 'GET' : 'POST'), { once: true }]);
    return carry(native, self, args);
  });
  wrap(WebSocket.prototype, 'send', (native, self, args) => {
    const isClosed = self.readyState > 1;
    if (depth || isClosed) tell('sending', `${+isClosed} ${depth ? cause?.step ?? 0 : '-'} ${self.url}`);
    if (forward) apply(listen, self, ['message', awaitAnswer('GET'), { once: true }]);
    return apply(native, self, args);
  });

  // A page that never looks at an answer cannot be reporting it.
  const { get: statusOf } = Object.getOwnPropertyDescriptor(Response.prototype, 'status');
  const { get: addressOf } = Object.getOwnPropertyDescriptor(Response.prototype, 'url');
  const heed = (response, part) => tell('heeded', `${part} ${apply(addressOf, response, [])}`);
  for (const name of ['ok', 'status', 'statusText', 'body']) {
    const described = Object.getOwnPropertyDescriptor(Response.prototype, name);
    wrap(described, 'get', (native, self, args) => {
      if (name === 'body' || apply(statusOf, self, []) >= 400) heed(self, name);
      return apply(native, self, args);
    });
    Object.defineProperty(Response.prototype, name, described);
  }
  for (const name of ['json', 'text', 'blob', 'arrayBuffer', 'bytes', 'formData'].filter((each) => each in Response.prototype)) {
    wrap(Response.prototype, name, (native, self, args) => {
      heed(self, 'body');
      return carryBackground(native, self, args);
    });
  }

  // What a page throws as it hears that it is being left tells nothing of the step that leaves it.
  // A listener makes leaving slower, so ours are there only round the page's own.
  let isUnloading = false;
  const endUnloading = () => { isUnloading = false; };
  const noteError = (event) => { if (isUnloading) tell('unloading', `${event.lineno}`); };
  function beginUnloading(event) {
    isUnloading = event.type !== 'visibilitychange' || document.hidden;
    // A listener may stop the event before it reaches ours, and the page may stay.
    apply(later, window, [endUnloading]);
  }
  function listenRound(type, native, self, args) {
    apply(listen, window, [type, beginUnloading, true]);
    apply(listen, window, ['error', noteError, true]);
    apply(unlisten, window, [type, endUnloading]);
    apply(native, self, args);
    apply(listen, window, [type, endUnloading]);
  }
  for (const type of ['beforeunload', 'pagehide', 'unload']) {
    const described = Object.getOwnPropertyDescriptor(window, `on${type}`);
    if (!described?.set) continue;
    wrap(described, 'set', (native, self, args) => (args[0] ? listenRound(type, native, self, args) : apply(native, self, args)));
    Object.defineProperty(window, `on${type}`, described);
  }

  wrap(EventTarget.prototype, 'addEventListener', (native, self, args) => {
    if (typeof args[0] === 'string' && apply(exec, LEAVING, [args[0]])) return listenRound(args[0], native, self, args);
    if (self instanceof AnyElement && typeof args[0] === 'string' && apply(exec, HANDLED, [args[0]])) {
      listeners[listeners.length] = { element: new Ref(self), type: args[0] };
    } else if (args[0] === 'scroll' && (!self || self === window || self === document)) hearsScrolling = true;
    return apply(native, self, args);
  });

  // An event's related target is the one way to hand over a node that is not in the document.
  const { FocusEvent: Handover, Comment: Probe } = window;
  const { appendChild, removeChild } = Node.prototype;
  const hand = (kind, relatedTarget, detail) =>
    apply(dispatch, window, [new Handover(`proofpass:${kind}`, { __proto__: null, relatedTarget, detail })]);

  // The other world finds a closed shadow root from a node that is put in it for a moment.
  wrap(AnyElement.prototype, 'attachShadow', (native, self, args) => {
    const root = apply(native, self, args);
    if (root.mode !== 'closed') return root;
    const probe = new Probe();
    hand('closed', probe, 0);
    tell('placed', '', apply(appendChild, root, [probe]));
    apply(removeChild, root, [probe]);
    return root;
  });

  const sighted = withOwnMethods(WeakMap);
  wrap(IntersectionObserver.prototype, 'observe', (native, self, args) => {
    apply(native, self, args);
    if (!sighted.has(self)) sighted.set(self, withOwnMethods(Set));
    sighted.get(self).add(args[0]);
    hand('sight', args[0], 1);
  });
  wrap(IntersectionObserver.prototype, 'unobserve', (native, self, args) => {
    apply(native, self, args);
    if (sighted.get(self)?.delete(args[0])) hand('sight', args[0], 0);
  });
  wrap(IntersectionObserver.prototype, 'disconnect', (native, self, args) => {
    apply(native, self, args);
    sighted.get(self)?.forEach((element) => hand('sight', element, 0));
    sighted.delete(self);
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
    if ((hearsScrolling || window.onscroll || document.onscroll) && document.documentElement) tell('listens', 'scroll', document.documentElement);
    const candidates = select('div,span,li,i,img,svg,p,a:not([href]),th,label,input,ul,ol,section,main,tbody');
    for (let at = 0; at < candidates.length; at++) {
      const element = candidates[at];
      if (element.onscroll) tell('listens', 'scroll', element);
      const type = element.onmousedown || element.onpointerdown ? 'mousedown' : element.onclick || element.ondblclick ? 'click' : element.onkeydown || element.onkeypress ? 'keydown' : '';
      if (type && !announced.has(element)) {
        announced.add(element);
        tell('listens', type, element);
      }
    }
  }

  function reportTimers() {
    let short = -1;
    let long = -1;
    let repeating = loops.size;
    let moving = 0;
    timers.forEach(({ delay, due, born, byInput, own, repeats, isFrame }) => {
      const left = due > now() ? due - now() : 0;
      if (epoch && born === epoch && (isFrame || (repeats && delay <= SLOWEST_FRAME_MS))) moving++;
      if (repeats) repeating++;
      else if (own && delay <= SHORT_MS) short = left > short ? left : short;
      else if (born === epoch && byInput) long = left > long ? left : long;
    });
    tell('timers', `${short} ${long} ${timersSet} ${repeating} ${timers.size} ${epoch} ${forward?.writes ?? 0} ${forward?.reads ?? 0} ${moving}`);
  }

  // How long these have to run: the last timer that was set within this time, the first of the steps' late ones,
  // the first of all, and the last of the latest action's own.
  function reportDue(age) {
    let young = -1;
    let late = Infinity;
    let next = Infinity;
    let own = -1;
    timers.forEach((timer) => {
      const left = timer.due - now();
      if (left < next) next = left;
      if (timer.repeats || timer.isFrame) return;
      if (timer.own && timer.born === epoch && left > own && timer.delay <= patience) own = left;
      if (timer.delay - left <= age && left > young && timer.delay <= patience) young = left;
      if (timer.delay > SHORT_MS && left < late && causeOf(timer)) late = left;
    });
    tell('due', `${young} ${late} ${next} ${own}`);
  }

  const WANTED = {
    __proto__: null,
    steps: (timer, whose) => whose,
    all: () => true,
    // What the action that leaves the page has set is lost for every user.
    earlier: (timer) => timer.born !== epoch || !(timer.own || timer.isFrame),
    // An autosave of what was typed would race the form that sends the same.
    pressed: (timer, whose) => whose && !timer.byTyping && !timer.repeats && !timer.isFrame && (timer.born !== epoch || !timer.own),
  };

  function answer(event) {
    const { 1: what, 2: first, 3: second } = apply(exec, /(\S+) ?(\S*) ?(\S*)/, [apply(detailOf, event, [])]);
    if (what === 'listeners') announceListeners();
    if (what === 'timers') reportTimers();
    if (what === 'due') reportDue(toNumber(first));
    if (what === 'step') patience = toNumber(second);
    if (what === 'step' && epoch) actions[epoch] ??= { step: toNumber(first), left: toNumber(second) };
    if (what === 'forward') beginForward(toNumber(first));
    if (what === 'advance' && forward) runNextTimer(WANTED[first]);
    if (what === 'forwarded') endForward();
    if (what === 'begin') {
      epoch++;
      timersSet = 0;
      spent.clear();
    }
  }

  // Adding a listener twice does nothing, and `document.open` removes them all.
  const listenForQuestions = () => apply(listen, window, ['proofpass:ask', answer]);
  listenForQuestions();
})();
