# A claim of success is weighed against the write behind it.

empty-error-fields-are-no-error:
  page: |
    <button onclick="fetch('/plots', {method: 'PUT'}).then(() => out.textContent = 'Plot saved')">Save plot</button>
    <p id="out">Allotments</p>
  routes:
    /plots: {json: {success: true, error: null, errors: [], failed: 0, plot: {note: Trial and error}}}
  spec: |
    steps:
      - {do: Click Save plot, expect: {text: Plot saved}}
  verdict: passed

a-lost-telemetry-beacon-disputes-nothing:
  page: |
    <button id="go">Save plot</button><p id="out">Allotments</p>
    <script>
      go.onclick = async () => {
        navigator.sendBeacon('http://localhost:%PORT%/telemetry/events', '{"event": "click"}');
        await fetch('/plots', {method: 'POST'});
        out.textContent = 'Plot saved';
      };
    </script>
  routes:
    /plots: {status: 204}
    /telemetry/events: {drop: true}
  spec: |
    steps:
      - {do: Click Save plot, expect: {text: Plot saved}}
  verdict: passed

a-write-retried-after-a-token-refresh-succeeded:
  page: |
    <button id="go">Save plot</button><p id="out">Allotments</p>
    <script>
      const save = () => fetch('/plots', {method: 'POST', body: '{"plot": 7}'});
      go.onclick = async () => {
        let reply = await save();
        if (reply.status === 401) { await fetch('/token', {method: 'POST'}); reply = await save(); }
        if (reply.ok) out.textContent = 'Plot saved';
      };
    </script>
  routes:
    /plots: {sequence: [{status: 401}, {status: 201}]}
    /token: {}
  spec: |
    steps:
      - {do: Click Save plot, expect: {text: Plot saved}}
  verdict: passed

an-error-in-a-2xx-body-that-the-page-reports-is-a-refusal:
  page: |
    <button id="go">Join class</button><p id="out" role="alert"></p>
    <script>
      go.onclick = async () => out.textContent = (await (await fetch('/places', {method: 'POST'})).json()).error;
    </script>
  routes:
    /places: {json: {ok: false, error: "Sorry, this class is full"}}
  spec: |
    steps:
      - {do: Click Join class, expect: {text: this class is full}}
  verdict: passed

a-failed-read-and-a-load-error-dispute-nothing:
  page: |
    <button id="go">Save plot</button><p id="out">Allotments</p>
    <script>chatWidget.start();</script>
    <script>
      go.onclick = async () => {
        await fetch('/plots', {method: 'POST'});
        out.textContent = 'Plot saved';
        fetch('/weather');
      };
    </script>
  routes:
    /plots: {}
    /weather: {status: 503}
  spec: |
    steps:
      - {do: Click Save plot, expect: {text: Plot saved}}
  verdict: passed

an-acknowledged-socket-write-passes:
  page: |
    <button id="go">Send message</button><p id="out">Crew chat</p>
    <script>
      const line = new WebSocket(`ws://${location.host}/chat`);
      line.onmessage = () => out.textContent = 'Message sent';
      go.onclick = () => line.send('{"type": "say", "text": "Ahoy"}');
    </script>
  routes:
    /chat: {socket: [{type: ack, error: null}]}
  spec: |
    steps:
      - {do: Click Send message, expect: {text: Message sent}}
  verdict: passed

a-form-post-that-redirects-is-sent-once:
  page: |
    <form method="post" action="/sightings"><label>Species <input name="species"></label><button>Log sighting</button></form>
  routes:
    /sightings: {delay: 0.5, redirect: /thanks}
    /thanks: {html: <!doctype html><title>Logged | Birdbook</title><h1>Sighting logged</h1>}
  spec: |
    steps:
      - do: Type "Curlew" into Species and press Enter
        expect: [{url: /thanks}, {title: Logged}, {text: Sighting logged}]
  verdict: passed
  once: [/sightings]

success-over-an-error-in-a-socket-reply-fails:
  page: |
    <button id="go">Send message</button><p id="out">Crew chat</p>
    <script>
      const line = new WebSocket(`ws://${location.host}/chat`);
      line.onmessage = () => out.textContent = 'Message sent';
      go.onclick = () => line.send('{"type": "say", "text": "Ahoy"}');
    </script>
  routes:
    /chat: {socket: [{type: error, message: channel is read-only}]}
  spec: |
    steps:
      - {do: Click Send message, expect: {text: Message sent}}
  verdict: failed
  step: 1

success-over-graphql-errors-fails:
  page: |
    <button id="go">Save plot</button><p id="out">Allotments</p>
    <script>
      go.onclick = async () => {
        await fetch('/graphql', {method: 'POST', body: JSON.stringify({query: 'mutation { savePlot { id } }'})});
        out.textContent = 'Plot saved';
      };
    </script>
  routes:
    /graphql: {json: {data: {savePlot: null}, errors: [{message: constraint violated}]}}
  spec: |
    steps:
      - {do: Click Save plot, expect: {text: Plot saved}}
  verdict: failed
  step: 1

success-over-a-deferred-xhr-that-is-refused-fails:
  page: |
    <button id="go">Save plot</button><p id="out">Allotments</p>
    <script>
      go.onclick = () => {
        out.textContent = 'Plot saved';
        setTimeout(() => { const xhr = new XMLHttpRequest(); xhr.open('PATCH', '/plots'); xhr.send('7'); }, 800);
      };
    </script>
  routes:
    /plots: {status: 403, delay: 0.3}
  spec: |
    steps:
      - {do: Click Save plot, expect: {text: Plot saved}}
  verdict: failed
  step: 1

a-later-write-to-another-address-is-no-retry:
  page: |
    <button id="go">Save plot</button><p id="out">Allotments</p>
    <script>
      go.onclick = async () => {
        await fetch('/plots', {method: 'POST'});
        await fetch('/recent', {method: 'POST'});
        out.textContent = 'Plot saved';
      };
    </script>
  routes:
    /plots: {status: 500}
    /recent: {}
  spec: |
    steps:
      - {do: Click Save plot, expect: {text: Plot saved}}
  verdict: failed
  step: 1

success-over-a-failed-write-in-a-cross-origin-frame-fails:
  page: |
    <h1>Allotments</h1><iframe src="http://localhost:%PORT%/editor"></iframe>
  routes:
    /editor:
      html: |
        <button onclick="fetch('/plots', {method: 'POST'}).then(() => out.textContent = 'Plot saved')">Save plot</button>
        <p id="out"></p>
    /plots: {status: 502, text: Bad Gateway}
  spec: |
    steps:
      - {do: Click Save plot, expect: {text: Plot saved}}
  verdict: failed
  step: 1

a-rejection-in-an-async-handler-is-not-passed:
  page: |
    <button id="go">Save plot</button><p id="out">Allotments</p>
    <script>
      go.onclick = async () => {
        const draft = await (await fetch('/draft')).json();
        out.textContent = 'Plot saved';
        await fetch('/plots/' + draft.plot.id, {method: 'PUT'});
      };
    </script>
  routes:
    /draft: {json: {}}
  spec: |
    steps:
      - {do: Click Save plot, expect: {text: Plot saved}}
  verdict: [failed, incomplete]
  step: 1

a-post-that-only-reads-is-no-write:
  page: |
    <button id="go">Show overdue</button><p id="out">All plots</p>
    <script>
      const ask = (path) => fetch(path, {method: 'POST', body: '{}'}).then((answer) => answer.json());
      go.onclick = async () => { await ask('/api/plots/ListOwners'); out.textContent = `${await ask('/api/plots/count')} plots`; };
    </script>
  routes:
    /api/plots/count: {json: '0'}
    /api/plots/ListOwners: {json: {status: false}}
  spec: |
    steps:
      - {do: Click Show overdue, expect: {text: 0 plots}}
  verdict: passed

a-post-that-may-count-up-is-a-write:
  page: |
    <button onclick="fetch('/api/count', {method: 'POST'}); out.textContent = 'Vote saved'">Vote</button><p id="out">Poll</p>
  routes:
    /api/count: {json: {status: false}}
  spec: |
    steps:
      - {do: Click Vote, expect: {text: Vote saved}}
  verdict: incomplete
