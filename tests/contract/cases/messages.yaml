# Messages that come and go: the one exception to deciding on the settled page, and its limits.

a-message-that-left-before-the-page-settled-holds:
  page: |
    <button id="go">Pin recipe</button><p id="toast" role="status"></p>
    <script>
      go.onclick = async () => {
        await fetch('/pins', {method: 'POST'});
        toast.textContent = 'Recipe pinned';
        setTimeout(() => toast.hidden = true, 400);
        fetch('/suggestions');
      };
    </script>
  routes:
    /pins: {status: 201}
    /suggestions: {delay: 1}
  spec: |
    steps:
      - {do: Click Pin recipe, expect: {text: Recipe pinned}}
  verdict: passed

a-message-that-only-a-style-shows-and-hides-holds:
  page: |
    <style>#toast { opacity: 0; transition: opacity 0.1s } .lit #toast { opacity: 1 }</style>
    <button id="go">Copy link</button><p id="toast">Link copied</p>
    <script>
      go.onclick = () => {
        document.body.className = 'lit';
        setTimeout(() => document.body.className = '', 700);
      };
    </script>
  spec: |
    steps:
      - {do: Click Copy link, expect: {text: Link copied}}
  verdict: passed

progress-that-the-outcome-replaced-is-absent:
  page: |
    <button id="go">Show forecast</button><p id="out"></p>
    <script>
      go.onclick = async () => {
        out.textContent = 'Loading…';
        out.textContent = await (await fetch('/forecast')).text();
      };
    </script>
  routes:
    /forecast: {delay: 0.6, text: Dry until Thursday}
  spec: |
    steps:
      - do: Click Show forecast
        expect: [{no_text: Loading}, {text: Dry until Thursday}]
  verdict: passed

an-old-message-that-the-step-clears-is-absent:
  page: |
    <p id="problem" role="alert">Postcode is required</p>
    <label>Postcode <input oninput="setTimeout(() => problem.hidden = true, 300)"></label>
  spec: |
    steps:
      - do: Type "EH1 2NG" into Postcode
        expect: {no_text: Postcode is required}
  verdict: passed

a-message-that-a-failure-replaced-does-not-hold:
  page: |
    <button id="go">Pair speaker</button><p id="toast" role="status"></p>
    <script>
      go.onclick = () => {
        toast.textContent = 'Speaker paired';
        setTimeout(() => toast.textContent = 'Error: pairing failed', 600);
      };
    </script>
  spec: |
    steps:
      - {do: Click Pair speaker, expect: {text: Speaker paired}, timeout: 2}
  verdict: failed
  step: 1

a-message-from-before-the-last-action-does-not-hold:
  page: |
    <button onclick="toast.textContent = 'Draft stored'">Store draft</button>
    <button onclick="toast.textContent = ''; out.textContent = 'Second sheet'">Next sheet</button>
    <p id="out">First sheet</p><p id="toast" role="status"></p>
  spec: |
    steps:
      - {do: Click Store draft and click Next sheet, expect: {text: Draft stored}, timeout: 1}
  verdict: failed
  step: 1

a-message-that-was-never-painted-does-not-hold:
  page: |
    <button id="go">Renew loan</button><p>Library books</p>
    <script>
      go.onclick = () => {
        const toast = Object.assign(document.createElement('p'), {textContent: 'Loan renewed'});
        toast.style.cssText = 'position: fixed; left: -600px; width: 300px';
        document.body.append(toast);
        setTimeout(() => toast.remove(), 500);
      };
    </script>
  spec: |
    steps:
      - {do: Click Renew loan, expect: {text: Loan renewed}, timeout: 2}
  verdict: failed
  step: 1

outwaiting-a-warning-does-not-prove-its-absence:
  page: |
    <button id="go">Add guest</button><p id="out">Guest list</p><p id="toast" role="alert"></p>
    <script>
      go.onclick = () => {
        out.textContent = 'Guest list, edited';
        toast.textContent = 'Room is over capacity';
        setTimeout(() => toast.textContent = '', 600);
      };
    </script>
  spec: |
    steps:
      - {do: Click Add guest, expect: {no_text: Room is over capacity}, timeout: 2}
  verdict: incomplete

outwaiting-an-alert-does-not-prove-a-count-of-zero:
  page: |
    <button id="go">Add guest</button><p id="out">Guest list</p><p id="toast" role="alert" hidden>Room is full</p>
    <script>
      go.onclick = () => {
        out.textContent = 'Guest list, edited';
        toast.hidden = false;
        setTimeout(() => toast.hidden = true, 600);
      };
    </script>
  spec: |
    steps:
      - {do: Click Add guest, expect: {role: alert, count: 0}, timeout: 2}
  verdict: incomplete
