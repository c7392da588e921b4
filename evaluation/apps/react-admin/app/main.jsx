import fakeRestProvider from "ra-data-fakerest";
import {
  Admin, AutocompleteInput, BooleanInput, Create, Datagrid, DateField, DateInput, Edit, EditButton, EmailField,
  List, NumberField, NumberInput, RadioButtonGroupInput, ReferenceField, ReferenceInput, ReferenceManyField,
  Resource, SearchInput, SelectInput, Show, SimpleForm, TabbedShowLayout, TextField, TextInput, minValue, required,
} from "react-admin";
import { createRoot } from "react-dom/client";
import data from "./data.js";

const statuses = ["Open", "Pending", "Closed"];
const priorities = ["Low", "Normal", "High"];

const filters = [
  <SearchInput source="q" alwaysOn />,
  <SelectInput source="status" choices={statuses} alwaysOn />,
  <SelectInput source="priority" choices={priorities} />,
];

const TicketList = () => (
  <List filters={filters}>
    <Datagrid rowClick="edit">
      <TextField source="id" />
      <TextField source="subject" />
      <ReferenceField source="agent_id" reference="agents" link="show" />
      <TextField source="status" />
      <TextField source="priority" />
      <NumberField source="hours" />
      <DateField source="due" />
      <EditButton />
    </Datagrid>
  </List>
);

const TicketForm = () => (
  <SimpleForm>
    <TextInput source="subject" validate={required()} />
    <ReferenceInput source="agent_id" reference="agents">
      <AutocompleteInput />
    </ReferenceInput>
    <SelectInput source="status" choices={statuses} defaultValue="Open" />
    <RadioButtonGroupInput source="priority" choices={priorities} defaultValue="Normal" />
    <NumberInput source="hours" validate={minValue(0)} />
    <DateInput source="due" />
    <BooleanInput source="billable" />
    <TextInput source="account" />
    <TextInput source="description" multiline />
  </SimpleForm>
);

const TicketEdit = () => <Edit mutationMode="pessimistic"><TicketForm /></Edit>;
const TicketCreate = () => <Create redirect="list"><TicketForm /></Create>;

const AgentList = () => (
  <List>
    <Datagrid rowClick="show">
      <TextField source="name" />
      <TextField source="team" />
    </Datagrid>
  </List>
);

const AgentShow = () => (
  <Show>
    <TabbedShowLayout>
      <TabbedShowLayout.Tab label="Profile">
        <TextField source="name" />
        <TextField source="team" />
        <EmailField source="email" />
      </TabbedShowLayout.Tab>
      <TabbedShowLayout.Tab label="Workload" path="workload">
        <ReferenceManyField reference="tickets" target="agent_id" label={false}>
          <Datagrid bulkActionButtons={false}>
            <TextField source="subject" />
            <TextField source="status" />
          </Datagrid>
        </ReferenceManyField>
      </TabbedShowLayout.Tab>
    </TabbedShowLayout>
  </Show>
);

const authProvider = {
  async login({ username, password }) {
    if (username !== "dana" || password !== "tulip-lantern") throw new Error("Wrong username or password");
    localStorage.setItem("user", username);
  },
  async logout() {
    localStorage.removeItem("user");
  },
  async checkAuth() {
    if (!localStorage.getItem("user")) throw { message: false };
  },
  async checkError() {},
  async getIdentity() {
    return { id: "dana", fullName: "Dana Whitlock" };
  },
};

createRoot(document.getElementById("root")).render(
  <Admin dataProvider={fakeRestProvider(data, false, 100)} authProvider={authProvider} requireAuth disableTelemetry>
    <Resource name="tickets" list={TicketList} edit={TicketEdit} create={TicketCreate} recordRepresentation="subject" />
    <Resource name="agents" list={AgentList} show={AgentShow} />
  </Admin>,
);
