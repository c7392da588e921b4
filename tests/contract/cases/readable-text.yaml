# What counts as text that a person could read.

text-deep-in-a-scrolling-box-is-readable:
  page: |
    <h1>Tide tables</h1>
    <div style="height: 1500px"></div>
    <div style="width: 300px; height: 80px; overflow: auto">
      <p style="margin: 900px 0 0 700px; width: 200px">High water at noon</p>
    </div>
  spec: |
    steps:
      - expect: {text: High water at noon}
  verdict: passed

list-box-options-and-input-captions-are-readable:
  page: |
    <h1>Ferry booking</h1>
    <select size="3" aria-label="Port"><option>Oban<option>Mallaig<option>Ullapool</select>
    <input type="submit" value="Find sailings">
  spec: |
    steps:
      - expect: [{text: Ullapool}, {text: Find sailings}]
  verdict: passed

slotted-text-reads-in-rendered-order:
  page: |
    <div id="card"><span slot="who">Imogen</span><span>Unslotted remark</span></div>
    <script>
      card.attachShadow({mode: 'open'}).innerHTML = '<div><slot name="who"></slot></div>';
      card.shadowRoot.firstChild.attachShadow({mode: 'open'}).innerHTML = 'Reserved for <slot></slot> tonight';
    </script>
  spec: |
    steps:
      - expect: [{text: Reserved for Imogen tonight}, {no_text: Unslotted remark}]
  verdict: passed

visible-children-of-hiding-parents-are-readable:
  page: |
    <div style="visibility: hidden">Backstage <b style="visibility: visible">Doors open early</b></div>
    <div style="display: contents">Cloakroom is free</div>
    <div style="height: 0; overflow: hidden"><p style="position: absolute; top: 200px">Bar shuts late</p></div>
  spec: |
    steps:
      - expect:
          - text: Doors open early
          - text: Cloakroom is free
          - text: Bar shuts late
          - no_text: Backstage
  verdict: passed

white-text-over-a-dark-sibling-or-gradient-is-readable:
  page: |
    <div style="position: relative; height: 120px">
      <div style="position: absolute; inset: 0; background: #123"></div>
      <h1 style="position: relative; color: #fff; padding: 30px">Night market</h1>
    </div>
    <p style="color: #fff; background-image: linear-gradient(#204, #026); padding: 20px">Every Friday</p>
  spec: |
    steps:
      - expect: [{text: Night market}, {text: Every Friday}]
  verdict: passed

text-under-a-fixed-bar-or-a-clear-layer-is-readable:
  page: |
    <div style="position: relative"><h1>Trail guide</h1><a href="#top" style="position: absolute; inset: 0"></a></div>
    <p style="position: absolute; top: 660px; padding-bottom: 800px">Carry water past the ridge</p>
    <footer style="position: fixed; inset: auto 0 0; height: 100px; background: #ddd">Ranger station</footer>
  spec: |
    steps:
      - expect: [{text: Trail guide}, {text: Carry water past the ridge}]
  verdict: passed

values-placeholders-and-folded-details-are-absent:
  page: |
    <h1>Repair request</h1>
    <input aria-label="Summary" placeholder="Describe the fault">
    <textarea aria-label="Notes">Boiler rattles</textarea>
    <details><summary>Charges</summary>Call-out fee applies</details>
    <p style="font-size: 0">Internal reference</p>
  spec: |
    steps:
      - expect:
          - no_text: Describe the fault
          - no_text: Boiler rattles
          - no_text: Call-out fee applies
          - no_text: Internal reference
  verdict: passed

transparent-ink-is-unreadable:
  page: |
    <h1>Seed swap</h1><p style="color: rgba(0, 0, 0, 0)">Table reserved</p>
  spec: |
    steps:
      - {expect: {text: Table reserved}, timeout: 1}
  verdict: failed
  step: 1

text-cut-away-by-a-clip-path-is-unreadable:
  page: |
    <h1>Seed swap</h1><div style="clip-path: inset(50%)"><p>Table reserved</p></div>
  spec: |
    steps:
      - {expect: {text: Table reserved}, timeout: 1}
  verdict: failed
  step: 1

text-under-an-opaque-panel-that-ignores-the-pointer-is-unreadable:
  page: |
    <h1>Seed swap</h1>
    <div style="position: relative">
      <p>Table reserved</p>
      <div style="position: absolute; inset: -4px; background: #ccc; pointer-events: none"></div>
    </div>
  spec: |
    steps:
      - {expect: {text: Table reserved}, timeout: 1}
  verdict: failed
  step: 1

fixed-text-below-the-viewport-is-off-the-page:
  page: |
    <h1 style="height: 3000px">Seed swap</h1>
    <p style="position: fixed; top: 110vh">Table reserved</p>
  spec: |
    steps:
      - {expect: {text: Table reserved}, timeout: 1}
  verdict: failed
  step: 1

text-in-the-colour-of-a-distant-ancestor-is-unreadable:
  page: |
    <h1>Seed swap</h1>
    <section style="background: navy; padding: 20px"><div><p style="color: rgb(0 0 128)">Table reserved</p></div></section>
  spec: |
    steps:
      - {expect: {text: Table reserved}, timeout: 1}
  verdict: failed
  step: 1

text-in-a-transparent-cross-origin-frame-is-unreadable:
  page: |
    <h1>Seed swap</h1>
    <div style="opacity: 0"><iframe src="http://localhost:%PORT%/inner"></iframe></div>
  routes:
    /inner: {html: <p>Table reserved</p>}
  spec: |
    steps:
      - {expect: {text: Table reserved}, timeout: 1}
  verdict: failed
  step: 1

words-typed-into-a-rich-editor-are-a-value:
  page: |
    <h1>Field diary</h1>
    <div contenteditable role="textbox" aria-label="Entry" style="border: 1px solid; min-height: 40px"></div>
  spec: |
    steps:
      - do: Type "Two herons at dawn" into Entry
        expect: {text: Two herons at dawn}
        timeout: 1
  verdict: failed
  step: 1

text-in-a-nested-frame-contradicts-its-absence:
  page: |
    <h1>Rent overview</h1><div style="height: 1200px"></div>
    <iframe src="http://localhost:%PORT%/outer" width="500" height="300"></iframe>
  routes:
    /outer: {html: '<p>Statement</p><iframe src="http://127.0.0.1:%PORT%/inner"></iframe>'}
    /inner: {html: <p>Account in arrears</p>}
  spec: |
    steps:
      - {expect: {no_text: Account in arrears}, timeout: 2}
  verdict: failed
  step: 1
