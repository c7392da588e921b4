# Which actions must change something, and what counts as a change.

hover-escape-and-focus-need-not-change-anything:
  page: |
    <h1>Archive search</h1><a href="#help">Help</a> <label>Keyword <input></label>
  spec: |
    steps:
      - Hover over Help
      - Press Escape
      - do: Click the Keyword field
        expect: {text: Archive search}
  verdict: passed

choosing-what-is-already-chosen-need-not-change-anything:
  page: |
    <label>Size <select><option>Small<option selected>Large</select></label>
    <label><input type="checkbox" checked> Oat milk</label>
  spec: |
    steps:
      - Choose Large from Size
      - do: Tick Oat milk
        expect: [{label: Size, value: Large}, {label: Oat milk, checked: true}]
  verdict: passed

a-reload-need-not-change-anything:
  page: |
    <button onclick="localStorage.units = out.textContent = 'Distances in miles'">Use miles</button><p id="out"></p>
    <script>out.textContent = localStorage.units ?? 'Distances in kilometres';</script>
  spec: |
    steps:
      - {do: Click Use miles, expect: {text: Distances in miles}}
      - {do: Reload the page, expect: {text: Distances in miles}}
  verdict: passed

unchanged-ignores-what-nobody-can-read:
  page: |
    <p>Volume is at its lowest</p><p id="tries" hidden>0</p>
    <button onclick="tries.textContent++">Quieter</button>
  spec: |
    steps:
      - {do: Click Quieter, expect: {unchanged: true}}
  verdict: passed

a-switch-that-changes-no-text-has-changed:
  page: |
    <style>[aria-checked=true] { background: lightgreen }</style>
    <button role="switch" aria-checked="false" onclick="this.ariaChecked = this.ariaChecked !== 'true'">Porch light</button>
  spec: |
    steps:
      - do: Click Porch light
        expect: {role: switch, name: Porch light, checked: true}
  verdict: passed

a-ticking-clock-does-not-revive-a-dead-button:
  page: |
    <h1>Arrivals</h1><p id="clock"></p><button>Sort by gate</button>
    <script>setInterval(() => clock.textContent = new Date().toISOString().slice(11, 21), 100);</script>
  spec: |
    steps:
      - {do: Click Sort by gate, expect: {text: Arrivals}, timeout: 2}
  verdict: incomplete

polling-and-analytics-do-not-revive-a-dead-button:
  page: |
    <h1>Arrivals</h1><p id="out">On time</p>
    <button onclick="fetch('/analytics/track', {method: 'POST', body: 'event=sort'})">Sort by gate</button>
    <script>setInterval(async () => out.textContent = await (await fetch('/board')).text(), 200);</script>
  routes:
    /analytics/track: {status: 204}
    /board: {text: On time}
  spec: |
    steps:
      - {do: Click Sort by gate, expect: {text: Arrivals}, timeout: 2}
  verdict: incomplete

a-dead-step-without-expectations-spoils-the-run:
  page: |
    <button>Apply filter</button>
    <button onclick="out.textContent = 'Map of hostels'">Show map</button><p id="out">Hostels</p>
  spec: |
    steps:
      - {do: Click Apply filter, timeout: 1}
      - {do: Click Show map, expect: {text: Map of hostels}}
  verdict: incomplete

a-dead-button-with-a-false-expectation-fails:
  page: |
    <button>Show map</button><p>Hostels</p>
  spec: |
    steps:
      - expect: {text: Hostels}
      - {do: Click Show map, expect: {text: Map of the coast}, timeout: 1}
  verdict: failed
  step: 2

a-late-change-of-address-contradicts-unchanged:
  page: |
    <p>Last page of results</p>
    <button onclick="setTimeout(() => history.pushState(null, '', '?page=9'), 500)">Next</button>
  spec: |
    steps:
      - {do: Click Next, expect: {unchanged: true}, timeout: 2}
  verdict: failed
  step: 1

a-disabled-control-fails-though-the-expectation-holds:
  page: |
    <h1>Reading list</h1><div role="button" tabindex="0" aria-disabled="true">Export list</div>
  spec: |
    steps:
      - {do: Click Export list, expect: {text: Reading list}, timeout: 1}
  verdict: failed
  step: 1

a-change-from-one-value-to-another-needs-both:
  page: &cost |
    <label>Note <input></label><label>Size <input></label>
    <p>Cost: <span id="cost">20</span></p><button onclick="cost.textContent = 35">Raise</button>
  spec: |
    steps:
      - {do: Click Raise, expect: The cost changes from 20 to 35}
      - {do: Type "oak" into Note and type "9" into Size, expect: The fields hold the entered values}
  verdict: passed

a-change-from-a-value-that-was-not-there-is-no-proof:
  page: *cost
  spec: |
    steps:
      - {do: Click Raise, expect: The cost changes from 25 to 35, timeout: 0.2}
  verdict: incomplete

a-step-that-finds-a-row-says-whose-values-follow:
  page: |
    <table><tr><th>Tag<th>Street<tr><td>T-121<td>Mill Lane<tr><td>T-122<td>Mill Road</table>
  spec: |
    steps:
      - {do: Find T-122, expect: Street is Mill Lane, timeout: 0.2}
  verdict: failed
  step: 1

a-preview-of-what-was-typed-is-not-the-doing-of-a-dead-button:
  page: |
    <label>Comment <textarea id="box"></textarea></label><button type="button">Submit</button><div id="preview"></div>
    <script>
      box.oninput = () => setTimeout(() => {
        const request = new XMLHttpRequest();
        request.onload = () => { preview.textContent = box.value; };
        request.open('POST', '/preview');
        request.send(`text=${box.value}`);
      }, 4000);
    </script>
  routes:
    /preview: {}
  spec: |
    steps:
      - Type "Mend the gate" into Comment
      - {do: Click Submit, expect: {text: Mend the gate}, timeout: 30}
  verdict: incomplete
