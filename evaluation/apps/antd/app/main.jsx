import { DeleteOutlined, EditOutlined, PlusOutlined } from "@ant-design/icons";
import {
  App, Button, Checkbox, DatePicker, Descriptions, Flex, Form, Input, InputNumber, Modal, Popconfirm, Radio,
  Select, Slider, Space, Switch, Table, Tabs, Tag, Typography,
} from "antd";
import dayjs from "dayjs";
import { useState } from "react";
import { createRoot } from "react-dom/client";

const types = ["Car", "Van", "Truck"];
const depots = ["Leeds", "Bristol", "Glasgow", "Norwich"];
const options = (values) => values.map((value) => ({ value, label: value }));

const fleet = [
  ["Badger", "Van", "Leeds", 48200, true],
  ["Falcon", "Car", "Bristol", 12950, true],
  ["Otter", "Van", "Glasgow", 73400, false],
  ["Bison", "Truck", "Leeds", 156000, true],
  ["Sea Otter", "Van", "Bristol", 37400, true],
  ["Marten", "Car", "Norwich", 9100, false],
  ["Moose", "Truck", "Glasgow", 201500, true],
  ["Lynx", "Car", "Leeds", 28700, true],
  ["Beaver", "Van", "Norwich", 91000, true],
  ["Rhino", "Truck", "Bristol", 118300, false],
  ["Swift", "Car", "Glasgow", 4300, true],
  ["Puffin", "Van", "Leeds", 65800, true],
  ["Stoat", "Car", "Bristol", 19600, true],
].map(([name, type, depot, mileage, available], key) => ({
  key, name, type, depot, mileage, available, service: dayjs("2031-05-04").add(key, "day"),
}));

function VehicleDialog({ vehicle, onSave, onClose }) {
  const [form] = Form.useForm();
  const title = vehicle.name ? `Edit ${vehicle.name}` : "New vehicle";
  return (
    <Modal open title={title} okText="Save" onOk={form.submit} onCancel={onClose}>
      <Form form={form} name="vehicle" labelCol={{ span: 6 }} initialValues={vehicle} onFinish={onSave}>
        <Form.Item name="name" label="Name" rules={[{ required: true, message: "Give the vehicle a name" }]}>
          <Input />
        </Form.Item>
        <Form.Item name="type" label="Type"><Radio.Group options={types} /></Form.Item>
        <Form.Item name="depot" label="Depot" rules={[{ required: true, message: "Choose a depot" }]}>
          <Select options={options(depots)} placeholder="Select a depot" />
        </Form.Item>
        <Form.Item name="mileage" label="Mileage"><InputNumber min={0} /></Form.Item>
        <Form.Item name="service" label="Next service"><DatePicker /></Form.Item>
      </Form>
    </Modal>
  );
}

function Vehicles() {
  const { message } = App.useApp();
  const [rows, setRows] = useState(fleet);
  const [query, setQuery] = useState("");
  const [editing, setEditing] = useState(null);
  const update = (key, change) => setRows(rows.map((row) => (row.key === key ? { ...row, ...change } : row)));

  function save(values) {
    if (editing.name) update(editing.key, values);
    else setRows([{ ...editing, ...values }, ...rows]);
    message.success(`${values.name} ${editing.name ? "updated" : "added"}`);
    setEditing(null);
  }

  function remove(vehicle) {
    setRows(rows.filter((row) => row !== vehicle));
    message.success(`${vehicle.name} removed from the fleet`);
  }

  const filterOn = (field, values) => ({
    filters: values.map((value) => ({ text: value, value })),
    onFilter: (value, row) => row[field] === value,
  });
  const columns = [
    { title: "Name", dataIndex: "name", sorter: (a, b) => a.name.localeCompare(b.name) },
    { title: "Type", dataIndex: "type", render: (type) => <Tag>{type}</Tag>, ...filterOn("type", types) },
    { title: "Depot", dataIndex: "depot", ...filterOn("depot", depots) },
    { title: "Mileage", dataIndex: "mileage", sorter: (a, b) => a.mileage - b.mileage, render: (n) => n?.toLocaleString("en-US") },
    { title: "Next service", dataIndex: "service", render: (day) => day?.format("YYYY-MM-DD") },
    {
      title: "Available",
      render: (row) => <Switch checked={row.available} onChange={(available) => update(row.key, { available })} />,
    },
    {
      title: "Actions",
      render: (row) => (
        <Space>
          <Button size="small" icon={<EditOutlined />} onClick={() => setEditing(row)} />
          <Popconfirm title={`Remove ${row.name}?`} okText="Yes" cancelText="No" onConfirm={() => remove(row)}>
            <Button size="small" danger icon={<DeleteOutlined />} />
          </Popconfirm>
        </Space>
      ),
    },
  ];
  const blank = () => ({ key: Date.now(), type: "Car", mileage: 0, available: true });

  return (
    <Flex vertical gap="middle">
      <Flex justify="space-between" align="center">
        <Input.Search placeholder="Search by name" allowClear onSearch={setQuery} style={{ width: 280 }} />
        <span>{rows.filter((row) => row.available).length} available now</span>
        <Button type="primary" icon={<PlusOutlined />} onClick={() => setEditing(blank())}>Add vehicle</Button>
      </Flex>
      <Table
        size="middle"
        columns={columns}
        dataSource={rows.filter((row) => row.name.toLowerCase().includes(query.toLowerCase()))}
        pagination={{ pageSize: 6, showTotal: (total) => `Total ${total} vehicles` }}
      />
      {editing && <VehicleDialog vehicle={editing} onSave={save} onClose={() => setEditing(null)} />}
    </Flex>
  );
}

function Policy() {
  const { message } = App.useApp();
  const [saved, setSaved] = useState({ speed: 60, night: false, regions: ["England"], alerts: ["Email"] });
  function save(values) {
    setSaved(values);
    message.success("Policy saved");
  }
  const summary = [
    { label: "Top speed", children: `${saved.speed} mph` },
    { label: "Nights", children: saved.night ? "Allowed" : "Not allowed" },
    { label: "Coverage", children: saved.regions.join(", ") },
    { label: "Notify by", children: saved.alerts.join(", ") },
  ];
  return (
    <Flex gap={64}>
      <Form name="policy" layout="vertical" initialValues={saved} onFinish={save} style={{ width: 420 }}>
        <Form.Item name="speed" label="Speed limit"><Slider min={30} max={80} step={5} /></Form.Item>
        <Form.Item name="night" label="Night driving"><Switch /></Form.Item>
        <Form.Item name="regions" label="Regions">
          <Select mode="multiple" options={options(["England", "Scotland", "Wales", "Ireland"])} />
        </Form.Item>
        <Form.Item name="alerts" label="Alerts"><Checkbox.Group options={["Email", "SMS", "Pager"]} /></Form.Item>
        <Button type="primary" htmlType="submit">Save policy</Button>
      </Form>
      <Descriptions title="Current policy" bordered column={1} items={summary} style={{ width: 420 }} />
    </Flex>
  );
}

createRoot(document.getElementById("root")).render(
  <App style={{ padding: "0 32px" }}>
    <Typography.Title level={2}>Fleet office</Typography.Title>
    <Tabs
      items={[
        { key: "vehicles", label: "Vehicles", children: <Vehicles /> },
        { key: "policy", label: "Driving policy", children: <Policy /> },
        { key: "invoices", label: "Invoices", disabled: true },
      ]}
    />
  </App>,
);
