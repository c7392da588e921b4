# What a plain reading of the page would miss.

a-closed-shadow-root-is-read-and-used:
  page: |
    <div id="host"></div>
    <script>
      const root = host.attachShadow({mode: 'closed'});
      root.innerHTML = '<label>Boat <input></label><button>Moor</button><p></p>';
      root.querySelector('button').onclick = () => { root.lastChild.textContent = `${root.querySelector('input').value} is moored`; };
    </script>
  spec: |
    steps:
      - Type "Tern" into Boat
      - {do: Click Moor, expect: {text: Tern is moored}}
  verdict: passed

no-absence-is-proved-over-a-canvas:
  page: |
    <h1>Tides</h1><p>This week</p><canvas id="chart"></canvas>
    <script>chart.getContext('2d').fillText('Flood warning', 20, 20)</script>
  spec: |
    steps:
      - {expect: {no_text: Flood warning}, timeout: 0.3}
  verdict: incomplete

no-absence-is-proved-over-what-scrolling-would-render:
  page: |
    <p>Harbour news</p><div style="height:2500px"></div><section id="late"></section>
    <script>new IntersectionObserver(([seen]) => { if (seen.isIntersecting) late.textContent = 'Flood warning'; }).observe(late)</script>
  spec: |
    steps:
      - {expect: {no_text: Flood warning}, timeout: 0.3}
  verdict: [failed, incomplete]
  step: 1

watching-what-is-already-drawn-hides-nothing:
  page: |
    <p>Harbour news</p><div style="height:2500px"></div><h2 id="part">Tides</h2><div id="done"></div>
    <script>
      const watcher = new IntersectionObserver(() => {});
      watcher.observe(part); watcher.observe(done); watcher.unobserve(done);
    </script>
  spec: |
    steps:
      - expect: {no_text: Flood warning}
  verdict: passed

text-that-fades-in-on-scrolling-is-not-missing:
  page: |
    <p>Harbour news</p><div style="height:2500px"></div><section id="late"><p style="opacity:0">Regatta results</section>
    <script>new IntersectionObserver(([seen]) => { if (seen.isIntersecting) late.firstChild.style.opacity = 1; }).observe(late)</script>
  spec: |
    steps:
      - {expect: {text: Regatta results}, timeout: 0.3}
  verdict: passed

new-red-text-by-a-field-is-an-error:
  page: |
    <label>Nimi <input></label><p id="note" style="color:#d22"></p>
    <button onclick="note.textContent = 'Täytä tämä kenttä'">Jatka</button>
  spec: |
    steps:
      - {do: Click Jatka, expect: {no_error: true}, timeout: 0.3}
  verdict: failed
  step: 1

a-red-hint-that-came-with-its-form-is-no-error:
  page: |
    <label>Nimi <input></label><p style="color:#d22">Kuten passissa</p><p id="note"></p>
    <button onclick="note.textContent = 'Kiitos'">Jatka</button>
  spec: |
    steps:
      - {do: Click Jatka, expect: [{text: Kiitos}, {no_error: true}]}
  verdict: passed

an-absence-waits-for-the-timer-that-brings-the-first-rows:
  page: |
    <h1>Moorings</h1><ul id="boats"></ul>
    <script>setTimeout(() => { boats.innerHTML = '<li>Petrel<li>Skua<li>Tern'; }, 2000)</script>
  spec: |
    steps:
      - {expect: {no_text: Skua}, timeout: 30}
  verdict: failed
  step: 1
