import "@radix-ui/themes/styles.css";
import {
  AlertDialog, Badge, Button, Callout, Card, Checkbox, Container, DataList, Dialog, DropdownMenu, Flex, Grid,
  Heading, IconButton, RadioGroup, SegmentedControl, Select, Slider, Switch, Table, Tabs, Text, TextField, Theme,
} from "@radix-ui/themes";
import { useState } from "react";
import { createRoot } from "react-dom/client";

const EXTRAS = [
  { name: "Seeded rye loaf", aisle: "Bakery", price: 4.2, vegan: true },
  { name: "Goat's curd", aisle: "Dairy", price: 5.1 },
  { name: "Plum chutney", aisle: "Pantry", price: 3.85, vegan: true },
  { name: "Cheddar scones", aisle: "Bakery", price: 3.6 },
  { name: "Heather honey", aisle: "Pantry", price: 7.4 },
  { name: "Salted butter", aisle: "Dairy", price: 3.25 },
  { name: "Olive focaccia", aisle: "Bakery", price: 4.75, vegan: true },
  { name: "Pearl barley", aisle: "Pantry", price: 1.95, vegan: true },
];
const DELIVERIES = [
  { date: "4 May", star: "Asparagus", farm: "Marsh End", status: "Packed" },
  { date: "11 May", star: "New potatoes", farm: "Hob Hill", status: "Scheduled" },
  { date: "18 May", star: "Broad beans", farm: "Two Oaks", status: "Scheduled" },
  { date: "25 May", star: "Rainbow chard", farm: "Marsh End", status: "Skipped" },
  { date: "1 June", star: "Sugar snaps", farm: "Kiln Field", status: "Scheduled" },
];
const SIZES = { Small: 14.5, Medium: 19, Large: 24.5 };
const FRUIT_BAG = 4.25;
const STATUS_COLOURS = { Packed: "blue", Scheduled: "green", Skipped: "gray" };
const ORDERS = {
  Featured: () => 0,
  "Lowest price": (a, b) => a.price - b.price,
  "Highest price": (a, b) => b.price - a.price,
};
const ADDRESS_FIELDS = [
  { key: "name", label: "Nickname", valid: /\S/, error: "Give this address a nickname" },
  { key: "street", label: "Street", valid: /\S/, error: "Enter the house and street" },
  { key: "postcode", label: "Postcode", valid: /^[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}$/i, error: "Enter a full UK postcode" },
];

const money = (amount) => `£${amount.toFixed(2)}`;
const toggle = (list, item) => (list.includes(item) ? list.filter((other) => other !== item) : [...list, item]);

function Choice({ label, options, ...props }) {
  return (
    <Text as="label" size="2">
      <Flex gap="2" align="center">
        {label}
        <Select.Root {...props}>
          <Select.Trigger />
          <Select.Content>
            {options.map((option) => <Select.Item key={option} value={option}>{option}</Select.Item>)}
          </Select.Content>
        </Select.Root>
      </Flex>
    </Text>
  );
}

function Labelled({ label, children }) {
  return <Text as="label" size="2"><Flex gap="2" align="center">{children}{label}</Flex></Text>;
}

function MyBox({ plan, onSave }) {
  const [draft, setDraft] = useState(plan);
  const set = (key) => (value) => setDraft({ ...draft, [key]: value });
  const summary = {
    Size: plan.size,
    "Drop-off": plan.spot,
    "Left out": plan.without.join(", ") || "Nothing",
    "Weekly price": money(SIZES[plan.size] + (plan.fruit ? FRUIT_BAG : 0) + plan.tip),
  };
  return (
    <Grid columns="3fr 2fr" gap="6" align="start">
      <Flex direction="column" gap="3" align="start">
        <Text id="size" weight="medium">Box size</Text>
        <SegmentedControl.Root aria-labelledby="size" value={draft.size} onValueChange={set("size")}>
          {Object.keys(SIZES).map((size) => <SegmentedControl.Item key={size} value={size}>{size}</SegmentedControl.Item>)}
        </SegmentedControl.Root>
        <Labelled label={`Add a fruit bag (${money(FRUIT_BAG)})`}>
          <Switch checked={draft.fruit} onCheckedChange={set("fruit")} />
        </Labelled>
        <Text weight="medium">Never send me</Text>
        <Flex gap="4">
          {["Beetroot", "Celery", "Fennel", "Swede"].map((veg) => (
            <Labelled key={veg} label={veg}>
              <Checkbox checked={draft.without.includes(veg)} onCheckedChange={() => set("without")(toggle(draft.without, veg))} />
            </Labelled>
          ))}
        </Flex>
        <Text id="spot" weight="medium">If nobody is in</Text>
        <RadioGroup.Root aria-labelledby="spot" value={draft.spot} onValueChange={set("spot")}>
          {["Front porch", "Side gate", "With a neighbour"].map((spot) => <RadioGroup.Item key={spot} value={spot}>{spot}</RadioGroup.Item>)}
        </RadioGroup.Root>
        <Text weight="medium">Driver tip: {money(draft.tip)}</Text>
        <Slider aria-label="Driver tip" max={5} value={[draft.tip]} onValueChange={([tip]) => set("tip")(tip)} />
        <Button mt="2" disabled={JSON.stringify(draft) === JSON.stringify(plan)} onClick={() => onSave(draft)}>Save changes</Button>
      </Flex>
      <Card>
        <Heading as="h2" size="3" mb="3">Current plan</Heading>
        <DataList.Root>
          {Object.entries(summary).map(([label, value]) => (
            <DataList.Item key={label}>
              <DataList.Label>{label}</DataList.Label>
              <DataList.Value>{value}</DataList.Value>
            </DataList.Item>
          ))}
        </DataList.Root>
      </Card>
    </Grid>
  );
}

function Extras({ chosen, onToggle }) {
  const [aisle, setAisle] = useState("All");
  const [order, setOrder] = useState("Featured");
  const [vegan, setVegan] = useState(false);
  const shown = EXTRAS.filter((item) => ["All", item.aisle].includes(aisle) && (!vegan || item.vegan)).sort(ORDERS[order]);
  return (
    <Flex direction="column" gap="4">
      <Flex gap="5" align="center">
        <Choice label="Aisle" options={["All", "Bakery", "Dairy", "Pantry"]} value={aisle} onValueChange={setAisle} />
        <Choice label="Sort by" options={Object.keys(ORDERS)} value={order} onValueChange={setOrder} />
        <Labelled label="Vegan only"><Checkbox checked={vegan} onCheckedChange={setVegan} /></Labelled>
      </Flex>
      <Grid columns="4" gap="3">
        {shown.map((item) => (
          <Card key={item.name}>
            <Flex direction="column" gap="2" align="start">
              <Heading as="h2" size="3">{item.name}</Heading>
              <Flex gap="2"><Badge color="gray">{item.aisle}</Badge>{item.vegan && <Badge>Vegan</Badge>}</Flex>
              <Text>{money(item.price)}</Text>
              <Button variant="soft" onClick={() => onToggle(item)}>{chosen.includes(item) ? "Take out" : "Add to box"}</Button>
            </Flex>
          </Card>
        ))}
      </Grid>
      {shown.length === 0 && <Text color="gray">No extras match these filters.</Text>}
      <Text weight="bold">Extras total: <span data-testid="extras-total">{money(chosen.reduce((sum, item) => sum + item.price, 0))}</span></Text>
    </Flex>
  );
}

function Deliveries({ deliveries, onStatus }) {
  return (
    <Table.Root variant="surface">
      <Table.Header>
        <Table.Row>
          {["Date", "Star of the week", "Farm", "Status", "Options"].map((title) => <Table.ColumnHeaderCell key={title}>{title}</Table.ColumnHeaderCell>)}
        </Table.Row>
      </Table.Header>
      <Table.Body>
        {deliveries.map(({ date, star, farm, status }) => (
          <Table.Row key={date} align="center">
            <Table.RowHeaderCell>{date}</Table.RowHeaderCell>
            <Table.Cell>{star}</Table.Cell>
            <Table.Cell>{farm}</Table.Cell>
            <Table.Cell><Badge color={STATUS_COLOURS[status]}>{status}</Badge></Table.Cell>
            <Table.Cell>
              <DropdownMenu.Root>
                <DropdownMenu.Trigger>
                  <IconButton size="1" variant="soft" aria-label="More options"><DropdownMenu.TriggerIcon /></IconButton>
                </DropdownMenu.Trigger>
                <DropdownMenu.Content>
                  <DropdownMenu.Item disabled={status !== "Scheduled"} onSelect={() => onStatus(date, "Skipped")}>Skip this week</DropdownMenu.Item>
                  <DropdownMenu.Item disabled={status !== "Skipped"} onSelect={() => onStatus(date, "Scheduled")}>Reinstate</DropdownMenu.Item>
                </DropdownMenu.Content>
              </DropdownMenu.Root>
            </Table.Cell>
          </Table.Row>
        ))}
      </Table.Body>
    </Table.Root>
  );
}

function AddressDialog({ onAdd }) {
  const [open, setOpen] = useState(false);
  const [invalid, setInvalid] = useState([]);
  function submit(event) {
    event.preventDefault();
    const address = Object.fromEntries(new FormData(event.currentTarget));
    const wrong = ADDRESS_FIELDS.filter(({ key, valid }) => !valid.test(address[key].trim())).map(({ key }) => key);
    setInvalid(wrong);
    if (wrong.length) return;
    onAdd({ ...address, postcode: address.postcode.toUpperCase() });
    setOpen(false);
  }
  return (
    <Dialog.Root open={open} onOpenChange={(next) => { setOpen(next); setInvalid([]); }}>
      <Dialog.Trigger><Button>Add address</Button></Dialog.Trigger>
      <Dialog.Content maxWidth="420px">
        <Dialog.Title>New address</Dialog.Title>
        <Dialog.Description size="2" mb="3">Tell us where else a box may go.</Dialog.Description>
        <form onSubmit={submit}>
          <Flex direction="column" gap="3">
            {ADDRESS_FIELDS.map(({ key, label, error }) => (
              <div key={key}>
                <Text as="label" htmlFor={key} size="2" weight="bold">{label}</Text>
                <TextField.Root id={key} name={key} aria-invalid={invalid.includes(key)} />
                {invalid.includes(key) && <Text role="alert" size="1" color="red">{error}</Text>}
              </div>
            ))}
            <Choice label="Time slot" name="slot" options={["Morning", "Afternoon", "Evening"]} defaultValue="Morning" />
            <Flex gap="3" justify="end">
              <Dialog.Close><Button type="button" variant="soft" color="gray">Cancel</Button></Dialog.Close>
              <Button type="submit">Save address</Button>
            </Flex>
          </Flex>
        </form>
      </Dialog.Content>
    </Dialog.Root>
  );
}

function Addresses({ addresses, onAdd, onRemove }) {
  return (
    <>
      <Grid columns="3" gap="3" mb="4">
        {addresses.map((address) => (
          <Card key={`${address.name} ${address.street}`}>
            <Heading as="h2" size="3">{address.name}</Heading>
            <Text as="p" size="2">{address.street}, {address.postcode}</Text>
            <Text as="p" size="2" color="gray" mb="2">{address.slot} slot</Text>
            <AlertDialog.Root>
              <AlertDialog.Trigger><Button variant="soft" color="red">Remove</Button></AlertDialog.Trigger>
              <AlertDialog.Content maxWidth="400px">
                <AlertDialog.Title>Remove {address.name}?</AlertDialog.Title>
                <AlertDialog.Description size="2">You can add it again later.</AlertDialog.Description>
                <Flex gap="3" mt="4" justify="end">
                  <AlertDialog.Cancel><Button variant="soft" color="gray">Keep it</Button></AlertDialog.Cancel>
                  <AlertDialog.Action><Button color="red" onClick={() => onRemove(address)}>Remove address</Button></AlertDialog.Action>
                </Flex>
              </AlertDialog.Content>
            </AlertDialog.Root>
          </Card>
        ))}
      </Grid>
      <AddressDialog onAdd={onAdd} />
    </>
  );
}

function App() {
  const [notice, setNotice] = useState("");
  const [plan, setPlan] = useState({ size: "Medium", fruit: false, without: ["Swede"], spot: "Front porch", tip: 0 });
  const [chosen, setChosen] = useState([]);
  const [deliveries, setDeliveries] = useState(DELIVERIES);
  const [addresses, setAddresses] = useState([
    { name: "Home", street: "27 Teasel Road", postcode: "BS5 8QT", slot: "Evening" },
    { name: "Studio", street: "3 Ropewalk Yard", postcode: "BS1 6WE", slot: "Morning" },
    { name: "Dad's flat", street: "90 Linnet Close", postcode: "BA2 3HN", slot: "Morning" },
  ]);
  function savePlan(next) {
    setPlan(next);
    setNotice("Your box has been updated.");
  }
  function setStatus(date, status) {
    setDeliveries(deliveries.map((delivery) => (delivery.date === date ? { ...delivery, status } : delivery)));
    setNotice(status === "Skipped" ? `We won't deliver on ${date}.` : `See you on ${date}.`);
  }
  function addAddress(address) {
    setAddresses([...addresses, address]);
    setNotice("Address saved.");
  }
  function removeAddress(address) {
    setAddresses(toggle(addresses, address));
    setNotice("Address removed.");
  }
  return (
    <Theme accentColor="grass">
      <Container size="3" p="5">
        <Heading mb="3">Furrow Lane veg boxes</Heading>
        <Tabs.Root defaultValue="box" onValueChange={() => setNotice("")}>
          <Tabs.List mb="4">
            <Tabs.Trigger value="box">My box</Tabs.Trigger>
            <Tabs.Trigger value="extras">Extras</Tabs.Trigger>
            <Tabs.Trigger value="deliveries">Deliveries</Tabs.Trigger>
            <Tabs.Trigger value="addresses">Addresses</Tabs.Trigger>
          </Tabs.List>
          {notice && <Callout.Root role="status" size="1" mb="4"><Callout.Text>{notice}</Callout.Text></Callout.Root>}
          <Tabs.Content value="box"><MyBox plan={plan} onSave={savePlan} /></Tabs.Content>
          <Tabs.Content value="extras"><Extras chosen={chosen} onToggle={(item) => setChosen(toggle(chosen, item))} /></Tabs.Content>
          <Tabs.Content value="deliveries"><Deliveries deliveries={deliveries} onStatus={setStatus} /></Tabs.Content>
          <Tabs.Content value="addresses"><Addresses addresses={addresses} onAdd={addAddress} onRemove={removeAddress} /></Tabs.Content>
        </Tabs.Root>
      </Container>
    </Theme>
  );
}

createRoot(document.getElementById("root")).render(<App />);
