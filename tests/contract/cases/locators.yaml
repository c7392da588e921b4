# Which elements a locator finds, and what a check means for none, one or several.

every-test-id-attribute-is-known:
  page: |
    <p data-test="a">Alder</p><p data-test-id="b">Birch</p><p data-cy="c">Cedar</p><p data-qa="d">Damson</p>
  spec: |
    steps:
      - expect:
          - {testid: a, equals: Alder}
          - {testid: b, equals: Birch}
          - {testid: c, equals: Cedar}
          - {testid: d, equals: Damson}
  verdict: passed

hidden-and-missing-elements-are-not-matched:
  page: |
    <ul><li>Rope<li hidden>Axe<li style="opacity: 0">Tent<li>Stove</ul>
    <p data-testid="weight" hidden>9 kg</p><p data-testid="weight">4 kg</p>
  spec: |
    steps:
      - expect:
          - {css: li, count: 2}
          - {testid: weight, equals: 4 kg}
          - {role: alert, count: 0}
          - {testid: warning, visible: false}
  verdict: passed

a-whole-name-beats-one-that-contains-it:
  page: |
    <label>Name * <input value="Odile"></label>
    <label>Name of pet: <input value="Biscuit"></label>
    <button>Save</button><button disabled>Save as template</button>
  spec: |
    steps:
      - expect:
          - {label: Name, value: Odile}
          - {label: pet, value: Biscuit}
          - {role: button, name: Save, enabled: true}
          - {role: button, name: template, enabled: false}
  verdict: passed

a-transparent-checkbox-over-its-stand-in-is-visible:
  page: |
    <style>span:has(:checked) > span { background: teal }</style>
    <span style="position: relative; display: inline-block; width: 24px; height: 24px">
      <span style="position: absolute; inset: 0; border: 2px solid"></span>
      <input id="quiet" type="checkbox" style="position: absolute; margin: 0; width: 100%; height: 100%; opacity: 0">
    </span>
    <label for="quiet">Quiet carriage</label>
  spec: |
    steps:
      - do: Tick Quiet carriage
        expect:
          - {label: Quiet carriage, checked: true}
          - {role: checkbox, count: 1}
  verdict: passed

a-drop-down-has-its-label-and-its-value:
  page: |
    <label>Country <select><option value="fi">Finland<option value="pt">Portugal</select></label>
  spec: |
    steps:
      - do: Choose Portugal from Country
        expect: [{label: Country, value: Portugal}, {label: Country, value: pt}]
  verdict: passed

a-check-that-holds-for-every-match-holds:
  page: |
    <ul><li>Leeks, in season<li>Kale, in season</ul>
    <fieldset disabled><button>Add leeks</button><button>Add kale</button></fieldset>
  spec: |
    steps:
      - expect: [{role: listitem, contains: in season}, {role: button, enabled: false}]
  verdict: passed

a-check-that-holds-for-some-matches-is-ambiguous:
  page: |
    <ul><li>Leeks, in season<li>Peaches, sold out</ul>
  spec: |
    steps:
      - {expect: {css: li, contains: in season}, timeout: 1}
  verdict: incomplete

a-check-that-holds-for-no-match-is-false:
  page: |
    <ul><li>Plums, sold out<li>Peaches, sold out<li hidden>Leeks, in season</ul>
  spec: |
    steps:
      - {expect: {css: li, contains: in season}, timeout: 1}
  verdict: failed
  step: 1

a-missing-checkbox-is-not-unchecked:
  page: |
    <h1>Privacy choices</h1><label><input type="checkbox"> Weekly digest</label>
  spec: |
    steps:
      - {expect: {label: Share my location, checked: false}, timeout: 1}
  verdict: failed
  step: 1

aria-disabled-is-not-enabled:
  page: |
    <h1>Itinerary</h1><button aria-disabled="true">Continue</button>
  spec: |
    steps:
      - {expect: {role: button, name: Continue, enabled: true}, timeout: 1}
  verdict: failed
  step: 1

value-is-the-live-one-not-the-attribute:
  page: |
    <label>Guests <input id="guests" value="2"></label>
    <button onclick="guests.value = 20">Use party size</button>
  spec: |
    steps:
      - {do: Click Use party size, expect: {label: Guests, value: 2}, timeout: 1}
  verdict: failed
  step: 1
