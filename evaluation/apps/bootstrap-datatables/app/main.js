import "bootstrap/dist/css/bootstrap.css";
import "datatables.net-bs5/css/dataTables.bootstrap5.css";
import "quill/dist/quill.snow.css";
import { Modal, Toast } from "bootstrap";
import DataTable from "datatables.net-bs5";
import $ from "jquery";
import Quill from "quill";

const sites = ["Riverside", "Hilltop", "Old Quarry"];
const members = [
  "Aisha Noor", "Alan Pike", "Bea Fontaine", "Callum Reid", "Carys Morgan", "Dev Patel", "Elsa Lindqvist",
  "Femi Adeyemi", "Greta Holm", "Hugo Marsh", "Imogen Pike", "Jonas Weber", "Kit Sandoval", "Leila Haddad",
  "Milo Grant", "Nina Kovac", "Omar Farouk", "Poppy Marsh", "Quentin Shaw", "Rosa Ibarra", "Sam Pike",
  "Tess Yardley", "Umar Siddiq", "Vera Novak", "Will Ashby", "Yusuf Demir",
].map((name, i) => ({
  name,
  site: sites[i % 3],
  rent: 30 + ((i * 7 + 3) % 26) * 3,
  joined: `${2000 + ((i * 5) % 26)}-04-${String(i + 1).padStart(2, "0")}`,
  keyholder: i % 4 === 0,
}));

const actions = `
  <div class="dropdown">
    <button class="btn btn-sm btn-light dropdown-toggle" data-bs-toggle="dropdown">Actions</button>
    <div class="dropdown-menu">
      <button class="dropdown-item edit">Edit</button>
      <button class="dropdown-item remove">Remove</button>
    </div>
  </div>`;

const table = new DataTable("#members", {
  data: members,
  columns: [
    { title: "Name", data: "name", render: DataTable.render.text() },
    { title: "Site", data: "site" },
    { title: "Rent", data: "rent", render: DataTable.render.number(",", ".", 2, "£") },
    { title: "Joined", data: "joined" },
    { title: "Keyholder", data: "keyholder", render: (holds) => (holds ? "Yes" : "No") },
    { title: "", data: null, defaultContent: actions, orderable: false, searchable: false },
  ],
});

function notify(text) {
  $("#toast .toast-body").text(text);
  Toast.getOrCreateInstance("#toast").show();
}

const dialog = new Modal("#dialog");
const form = $("#member-form")[0];
let editedRow = null;

function openDialog(row) {
  editedRow = row;
  form.reset();
  form.classList.remove("was-validated");
  $("#dialog-title").text(row ? "Edit member" : "New member");
  if (row) {
    const member = row.data();
    form.member.value = member.name;
    for (const field of ["site", "rent", "joined"]) form[field].value = member[field];
    form.keyholder.checked = member.keyholder;
  }
  dialog.show();
}

const rowOf = (event) => table.row($(event.target).closest("tr"));

$("#add").on("click", () => openDialog(null));
$("#sites").on("click", "button", (event) => table.column(1).search(event.target.value).draw());
$("#members").on("click", ".edit", (event) => openDialog(rowOf(event)));
$("#members").on("click", ".remove", (event) => {
  const row = rowOf(event);
  const { name } = row.data();
  if (!confirm(`Remove ${name} from the list?`)) return;
  row.remove().draw(false);
  notify(`${name} was removed.`);
});

$(form).on("submit", (event) => {
  event.preventDefault();
  form.classList.add("was-validated");
  if (!form.checkValidity()) return;
  const member = {
    name: form.member.value,
    site: form.site.value,
    rent: Number(form.rent.value),
    joined: form.joined.value,
    keyholder: form.keyholder.checked,
  };
  (editedRow ? editedRow.data(member) : table.row.add(member)).draw(false);
  dialog.hide();
  notify(`${member.name} was saved.`);
});

const editor = new Quill("#editor", { theme: "snow", placeholder: "Write to the members" });

$("#notice-form").on("submit", (event) => {
  event.preventDefault();
  const headline = event.target.headline.value.trim();
  if (!headline || !editor.getText().trim()) return notify("A notice needs a headline and a message.");
  $('<li class="list-group-item">')
    .append($('<h3 class="h6">').text(headline), editor.root.innerHTML)
    .prependTo("#notices");
  event.target.reset();
  editor.setText("");
  notify("Notice posted.");
});
