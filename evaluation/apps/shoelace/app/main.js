import '@shoelace-style/shoelace/dist/themes/light.css';
import { setBasePath } from '@shoelace-style/shoelace/dist/utilities/base-path.js';
import '@shoelace-style/shoelace';

setBasePath('/');

const $ = (selector) => document.querySelector(selector);
const safe = (text) => Object.assign(document.createElement('p'), { textContent: text }).innerHTML;

const boats = [
  ['Avocet', 'Maren Holt', 'North', 9.4, 'Annual', 0],
  ['Blue Tern', 'Idris Okafor', 'South', 11.2, 'Visitor', 84],
  ['Dunlin', 'Petra Vasik', 'North', 7.6, 'Annual', 310],
  ['Kittiwake', 'Colm Reardon', 'Quay', 13.8, 'Annual', 0],
  ['Little Tern', 'Suki Amano', 'South', 6.1, 'Annual', 0],
  ['Morning Star', 'Maren Holt', 'Quay', 14.2, 'Visitor', 126],
  ['Samphire', 'Tobias Wren', 'North', 10.5, 'Visitor', 0],
].map(([name, owner, pontoon, metres, stay, due]) => ({ name, owner, pontoon, metres, stay, due }));
const jobs = [
  { title: 'Hull scrub', boat: 'Avocet', day: 'Monday', price: 140 },
  { title: 'Engine service', boat: 'Kittiwake', day: 'Wednesday', price: 385 },
  { title: 'Rigging check', boat: 'Samphire', day: 'Friday', price: 95 },
];
let chosen;

function toast(message) {
  const alert = Object.assign(document.createElement('sl-alert'), { variant: 'success', closable: true, duration: 4000 });
  alert.innerHTML = `<sl-icon slot="icon" name="check2-circle"></sl-icon>${safe(message)}`;
  document.body.append(alert);
  alert.toast();
}

function drawBoats() {
  const words = $('#search').value.trim().toLowerCase();
  const shown = boats
    .filter((b) => `${b.name} ${b.owner}`.toLowerCase().includes(words))
    .filter((b) => ['all', b.pontoon].includes($('#pontoon').value) && (b.due || !$('#unpaid').checked))
    .sort((a, b) => ($('#order').value === 'length' ? b.metres - a.metres : a.name.localeCompare(b.name)));
  $('#boats').innerHTML = shown.map((b) => `
    <tr data-index="${boats.indexOf(b)}">
      <td>${safe(b.name)}</td><td>${safe(b.owner)}</td><td>${b.pontoon}</td><td>${b.metres.toFixed(1)} m</td><td>${b.stay}</td>
      <td><sl-badge variant="${b.due ? 'warning' : 'success'}">${b.due ? `£${b.due} due` : 'Settled'}</sl-badge></td>
      <td><sl-dropdown hoist>
        <sl-button slot="trigger" size="small" caret>Actions</sl-button>
        <sl-menu>
          <sl-menu-item value="edit">Edit details</sl-menu-item>
          <sl-menu-item value="settle" ${b.due ? '' : 'disabled'}>Mark as settled</sl-menu-item>
          <sl-divider></sl-divider>
          <sl-menu-item value="depart">Record departure</sl-menu-item>
        </sl-menu>
      </sl-dropdown></td>
    </tr>`).join('');
  $('#summary').textContent = shown.length ? `Showing ${shown.length} of ${boats.length} boats` : 'No boats match';
}

function drawJobs() {
  $('#open-jobs').textContent = jobs.filter((job) => !job.done).length;
  $('#jobs').innerHTML = jobs.map((job, index) => `
    <sl-card>
      <h3 slot="header">${job.title}</h3>
      ${job.boat}, ${job.day}<br>Quoted at £${job.price}
      <div slot="footer">
        <sl-badge variant="${job.done ? 'success' : 'neutral'}">${job.done ? 'Finished' : 'Waiting'}</sl-badge>
        <sl-button size="small" data-index="${index}">${job.done ? 'Reopen' : 'Sign off'}</sl-button>
      </div>
    </sl-card>`).join('');
}

function edit(boat) {
  chosen = boat;
  const values = boat ?? { name: '', owner: '', metres: '', pontoon: 'North', stay: 'Visitor' };
  for (const field of $('#boat').children) Object.assign(field, { value: String(values[field.name]), helpText: '' });
  $('#editor').label = boat ? `Edit ${boat.name}` : 'New boat';
  $('#editor').show();
}

$('#boat').addEventListener('submit', (event) => {
  event.preventDefault();
  const data = Object.fromEntries(new FormData(event.target));
  data.metres = Number(data.metres);
  const errors = {
    name: data.name.trim() ? '' : 'Give the boat a name',
    owner: data.owner.trim() ? '' : 'Say who owns the boat',
    metres: data.metres >= 3 && data.metres <= 18 ? '' : 'Berths take boats of 3 to 18 metres',
  };
  for (const [name, message] of Object.entries(errors)) $(`#boat [name=${name}]`).helpText = message;
  if (Object.values(errors).some(Boolean)) return;
  if (chosen) Object.assign(chosen, data);
  else boats.push({ ...data, due: 0 });
  $('#editor').hide();
  drawBoats();
  toast(`${data.name} ${chosen ? 'updated' : 'registered'}`);
});

$('#boats').addEventListener('sl-select', (event) => {
  const boat = boats[event.target.closest('tr').dataset.index];
  const action = event.detail.item.value;
  if (action === 'edit') return edit(boat);
  if (action === 'settle') {
    boat.due = 0;
    drawBoats();
    return toast(`Fees settled for ${boat.name}`);
  }
  chosen = boat;
  $('#departure p').textContent = `Has ${boat.name} left the marina?`;
  $('#departure').show();
});

$('#depart').addEventListener('click', () => {
  if (!$('#departure').open) return;
  boats.splice(boats.indexOf(chosen), 1);
  $('#departure').hide();
  drawBoats();
  toast('Berth freed');
});

$('#jobs').addEventListener('click', (event) => {
  const job = jobs[event.target.closest('sl-button')?.dataset.index];
  if (!job) return;
  job.done = !job.done;
  drawJobs();
});

$('#warnings').addEventListener('sl-change', (event) => {
  for (const radio of document.querySelectorAll('#settings sl-radio')) radio.disabled = !event.target.checked;
});
$('#settings').addEventListener('submit', (event) => {
  event.preventDefault();
  const channel = new FormData(event.target).get('channel');
  toast(`Settings saved. Gale warnings ${$('#warnings').checked ? `go out by ${channel}` : 'are off'}.`);
});

$('#register').addEventListener('click', () => edit());
for (const button of document.querySelectorAll('[data-close]')) {
  button.addEventListener('click', () => button.closest('sl-dialog').hide());
}
for (const id of ['#search', '#pontoon', '#order', '#unpaid']) $(id).addEventListener('sl-input', drawBoats);
drawBoats();
drawJobs();
