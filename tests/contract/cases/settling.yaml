# When the page is settled, and that checks are decided only then.

a-chain-of-timers-and-requests-is-awaited:
  page: |
    <button id="go">Check stock</button><p id="out">Out of stock</p>
    <script>
      const pause = ms => new Promise(done => setTimeout(done, ms));
      go.onclick = async () => {
        await pause(400); await fetch('/depots'); await pause(400);
        out.textContent = await (await fetch('/stock')).text();
      };
    </script>
  routes:
    /depots: {delay: 0.3}
    /stock: {delay: 0.3, text: Ready to collect}
  spec: |
    steps:
      - do: Click Check stock
        expect: [{text: Ready to collect}, {no_text: Out of stock}]
  verdict: passed

a-stream-that-the-step-opens-does-not-hold-it-up:
  page: |
    <button id="go">Watch score</button><p id="out">Match centre</p>
    <script>
      go.onclick = () => { new EventSource('/live').onmessage = event => out.textContent = event.data; };
    </script>
  routes:
    /live: {events: [Kick-off, Rovers lead]}
  spec: |
    steps:
      - {do: Click Watch score, expect: {text: Rovers lead}}
  verdict: passed

polling-by-a-rearmed-timer-does-not-hold-a-step-up:
  page: |
    <button id="go">Track van</button><p id="out">Deliveries</p>
    <script>
      const poll = async () => { await fetch('/position'); setTimeout(poll, 250); };
      go.onclick = () => { out.textContent = 'Van is on its way'; poll(); };
    </script>
  routes:
    /position: {delay: 0.05}
  spec: |
    steps:
      - {do: Click Track van, expect: {text: Van is on its way}}
  verdict: passed

a-rearmed-timer-whose-delay-varies-does-not-hold-a-step-up:
  page: |
    <button id="go">Track van</button><p id="out">Deliveries</p>
    <script>
      let n = 0;
      (function t(){setTimeout(t,900-n++)})();
      go.onclick = () => setTimeout(() => out.textContent = 'Van is on its way', 600);
    </script>
  spec: |
    steps:
      - {do: Click Track van, expect: [{text: Van is on its way}, {no_text: Deliveries}]}
  verdict: passed

long-and-cancelled-timers-do-not-hold-a-step-up:
  page: |
    <button id="go">Unlock door</button><p id="out">Door is locked</p>
    <script>
      go.onclick = () => {
        out.textContent = 'Door is open';
        clearTimeout(setTimeout(() => out.textContent = 'Jammed', 500));
        setTimeout(() => out.textContent = 'Door is locked', 30000);
        requestAnimationFrame(function pulse(now) { out.style.marginLeft = now % 9 + 'px'; requestAnimationFrame(pulse); });
      };
    </script>
  spec: |
    steps:
      - do: Click Unlock door
        expect: [{text: Door is open}, {no_text: Door is locked}]
  verdict: passed

the-opening-page-settles-before-the-first-step:
  page: |
    <label>Nickname <input id="nick"></label>
    <script>setTimeout(async () => nick.value = await (await fetch('/profile')).text(), 300);</script>
  routes:
    /profile: {delay: 0.7, text: Wren}
  spec: |
    steps:
      - do: Type "Kestrel" into Nickname
      - expect: {label: Nickname, value: Kestrel}
  verdict: passed

a-read-that-the-page-aborts-has-finished:
  page: |
    <button id="go">Find trains</button><p id="out">Timetable</p>
    <script>
      go.onclick = async () => {
        const race = new AbortController();
        fetch('/mirror', {signal: race.signal}).catch(() => {});
        out.textContent = await (await fetch('/trains')).text();
        race.abort();
      };
    </script>
  routes:
    /mirror: {hang: true}
    /trains: {delay: 0.2, text: Three direct trains}
  spec: |
    steps:
      - {do: Click Find trains, expect: {text: Three direct trains}}
  verdict: passed

an-error-raised-by-chained-short-timers-contradicts-its-absence:
  page: |
    <button id="go">Check route</button><p id="out">Route planner</p><p id="problem"></p>
    <script>
      go.onclick = () => {
        out.textContent = 'Route via the coast';
        setTimeout(() => setTimeout(() => problem.textContent = 'Bridge closed', 600), 900);
      };
    </script>
  spec: |
    steps:
      - {do: Click Check route, expect: {no_text: Bridge closed}, timeout: 3}
  verdict: failed
  step: 1

a-count-that-is-right-only-on-the-way-is-false:
  page: |
    <button id="go">Show walks</button><ul id="walks"></ul>
    <script>
      go.onclick = async () => {
        walks.innerHTML = '<li>Canal loop<li>Beacon hill';
        walks.innerHTML += await (await fetch('/more')).text();
      };
    </script>
  routes:
    /more: {delay: 0.8, text: <li>Quarry path}
  spec: |
    steps:
      - {do: Click Show walks, expect: {css: li, count: 2}, timeout: 2}
  verdict: failed
  step: 1

a-true-check-is-undecided-while-the-write-is-unanswered:
  page: |
    <button onclick="out.textContent = 'Reading stored'; fetch('/readings', {method: 'POST'})">Store reading</button>
    <p id="out">Gas meter</p>
  routes:
    /readings: {hang: true}
  spec: |
    steps:
      - {do: Click Store reading, expect: {text: Reading stored}, timeout: 1}
  verdict: incomplete
  once: [/readings]

a-false-check-is-undecided-while-the-answer-is-on-its-way:
  page: |
    <button onclick="fetch('/estimate').then(() => out.textContent = 'Estimate ready')">Get estimate</button>
    <p id="out">Roof repairs</p>
  routes:
    /estimate: {delay: 20}
  spec: |
    steps:
      - {do: Click Get estimate, expect: {text: Estimate ready}, timeout: 1}
  verdict: incomplete
  once: [/estimate]

a-control-that-is-shown-late-is-awaited:
  page: |
    <h1>Allotments</h1><button id="go" hidden onclick="out.textContent = 'Watered'">Water</button><p id="out"></p>
    <script>setTimeout(() => go.hidden = false, 1200);</script>
  spec: |
    steps:
      - {do: Click Water, expect: {text: Watered}}
  verdict: passed
