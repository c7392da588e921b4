// Runs in a worker before its own script, and keeps its timers so that they can be run forward.
(() => {
  const TICKS = 5;
  const MOST_RUNS = 50;
  const timers = new Map();
  // A worker that has not started has no timer functions yet, so they are looked up on each call.
  const native = (name, ...args) => Object.getPrototypeOf(self)[name].apply(self, args);
  const { now } = Date;
  let ahead = 0;
  Date.now = () => now() + ahead;

  for (const [set, clear] of [['setTimeout', 'clearTimeout'], ['setInterval', 'clearInterval']]) {
    const repeats = set === 'setInterval';
    self[set] = (callback, delay = 0, ...args) => {
      if (typeof callback !== 'function') return native(set, callback, delay);
      const run = () => {
        if (!repeats) self[clear](id);
        callback(...args);
      };
      const id = native(set, run, delay);
      timers.set(id, { run, repeats, delay: Number(delay), due: Date.now() + Number(delay) });
      return id;
    };
    self[clear] = (id) => {
      timers.delete(id);
      native(clear, id);
    };
  }

  // A shared worker's replies cannot be paused, and a body that nobody reads is never handed over.
  function withBodyLoaded(response) {
    if (self.constructor.name === 'SharedWorkerGlobalScope') response.clone().arrayBuffer().catch(() => {});
    return response;
  }

  let unanswered = 0;
  self.fetch = (resource, options) => {
    if (/^(?:get|head)$/i.test(options?.method ?? resource?.method ?? 'GET')) return native('fetch', resource, options);
    unanswered++;
    return native('fetch', resource, options).then(withBodyLoaded).finally(() => unanswered--);
  };

  const nextTask = (ms) => new Promise((resolve) => native('setTimeout', resolve, ms));
  Object.defineProperty(self, 'proofpassForward', {
    async value(horizon) {
      await nextTask();
      const [end, realEnd] = [Date.now() + horizon, now() + horizon];
      for (let runs = 0; runs < MOST_RUNS; runs++) {
        // No timer is run while an answer is due, or the worker would give up on it.
        while (unanswered && now() < realEnd) await nextTask(10);
        const [next] = [...timers.values()].filter(({ due }) => due <= end).sort((one, other) => one.due - other.due);
        if (!next || unanswered) break;
        ahead += Math.max(next.due - Date.now(), 0);
        next.due = Date.now() + Math.max(next.delay, horizon / TICKS);
        try { next.run(); } catch { /* As for any timer, one that throws stops no other. */ }
        await nextTask();
      }
      ahead = 0;
    },
  });
})();
