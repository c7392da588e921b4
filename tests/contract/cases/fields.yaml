suggestions-open-on-mouse-down-and-cover-a-button:
  page: |
    <h1>Journey</h1><label>Station <input id=box></label>
    <div style="position: relative">
      <div id=list hidden style="position: absolute; margin-top: 24px; background: white; width: 300px; line-height: 3">
        <div style="cursor: pointer">Birchwood</div><div style="cursor: pointer">Birch Vale</div>
      </div>
      <button style="margin: 40px" onclick="out.textContent = `Searched for ${box.value}.`">Search</button>
    </div>
    <p id=out></p>
    <script>
      box.onmousedown = () => { list.hidden = false; };
      list.onclick = (event) => { out.textContent = `From ${box.value = event.target.textContent}.`; };
      document.onclick = (event) => { list.hidden = event.target !== box; };
    </script>
  spec: |
    steps:
      - {do: Type Birch into Station, expect: {text: Birchwood}}
      - {do: Click Search, expect: {text: Searched for Birch.}}
      - {do: Select Birch Vale in Station, expect: {text: From Birch Vale.}}
  verdict: passed
  replayed: true

list-that-shows-another-option-than-was-pressed:
  page: |
    <h1>Order</h1><div id=size role=combobox aria-label=Size onclick="sizes.hidden = false">Choose</div>
    <ul id=sizes role=listbox hidden onclick="size.textContent = 'Small'; hidden = true">
      <li role=option>Small<li role=option>Large
    </ul>
  spec: |
    steps:
      - {do: Choose Large from Size, expect: {text: Order}, timeout: 0.5}
  verdict: incomplete

fields-with-odd-labels-or-none:
  page: |
    <h1>Meter</h1><label>Reading <input id=reading></label><label>Paint <input id=paint type=color></label>
    <select id=room><option>Hall<option>Garden</select>
    <div id=seats role=spinbutton tabindex=0 aria-label=Seats aria-valuenow=2
      onkeydown="textContent = ariaValueNow = +ariaValueNow + ({ ArrowUp: 1, ArrowDown: -1 }[event.key] ?? 0)">2</div>
    <button onclick="out.textContent = [reading.value, paint.value, room.value, seats.textContent].join(' / ')">Send</button>
    <p id=out>
  spec: |
    steps:
      - Set the reading to 5, Paint to red and Seats to 4
      - Choose Garden as the place
      - {do: Click Send, expect: {text: "5 / #ff0000 / Garden / 4"}}
  verdict: passed

stepper-of-one-row-and-buttons-that-are-none:
  page: |
    <h1>Cart</h1>
    <table><tr><th>Item<th>Quantity
      <tr><td>Mug<td><button onclick="mug.textContent--">−</button><span id=mug>1</span><button onclick="mug.textContent++">+</button>
      <tr><td>Tray<td><button onclick="tray.textContent--">−</button><span id=tray>1</span><button onclick="tray.textContent++">+</button>
      <tr><td>Vase<td><button onclick="fetch('/vase')">Remove</button><span>2</span><button onclick="fetch('/vase')">Add</button>
    </table>
    <button onclick="fetch(`/mugs-${mug.textContent}-trays-${tray.textContent}`)">Update</button>
  routes: {/mugs-1-trays-3: {}}
  spec: |
    steps:
      - Set the quantity of Tray to 3 and click Update
      - {do: Set the quantity of Vase to 1, expect: {text: Cart}, timeout: 0.5}
  verdict: incomplete
  once: [/mugs-1-trays-3]
  never: [/vase]

clearing-a-filter-hands-the-empty-value-over:
  page: |
    <form id="form"><input placeholder="Month"></form><p id="out">All 12 entries</p>
    <script>
      form.onsubmit = (event) => {
        event.preventDefault();
        history.pushState(null, '', `?month=${form[0].value}`);
        out.textContent = form[0].value ? 'Only 4 entries' : 'All 12 entries';
      };
    </script>
  spec: |
    steps:
      - {do: Type 2024-02 into Month and press Enter, expect: {text: Only 4 entries}}
      - {do: Clear the Month filter again, expect: {text: All 12 entries}}
  verdict: passed
  replayed: true

clearing-a-setting-that-is-called-a-filter-saves-nothing:
  page: |
    <form method="post" action="/save"><label>Spam filter <input value="casino"></label><button>Save</button></form>
  spec: |
    steps:
      - {do: Clear the Spam filter, expect: {label: Spam filter, value: ""}}
  verdict: passed
  never: [/save]
