import { createApp } from 'vue';
import Aura from '@primeuix/themes/aura';
import PrimeVue from 'primevue/config';
import ConfirmationService from 'primevue/confirmationservice';
import ToastService from 'primevue/toastservice';
import Accordion from 'primevue/accordion';
import AccordionContent from 'primevue/accordioncontent';
import AccordionHeader from 'primevue/accordionheader';
import AccordionPanel from 'primevue/accordionpanel';
import Button from 'primevue/button';
import Checkbox from 'primevue/checkbox';
import Column from 'primevue/column';
import ConfirmDialog from 'primevue/confirmdialog';
import DataTable from 'primevue/datatable';
import DatePicker from 'primevue/datepicker';
import Dialog from 'primevue/dialog';
import InputNumber from 'primevue/inputnumber';
import InputText from 'primevue/inputtext';
import Menu from 'primevue/menu';
import Message from 'primevue/message';
import MultiSelect from 'primevue/multiselect';
import Select from 'primevue/select';
import Tab from 'primevue/tab';
import TabList from 'primevue/tablist';
import TabPanel from 'primevue/tabpanel';
import TabPanels from 'primevue/tabpanels';
import Tabs from 'primevue/tabs';
import Tag from 'primevue/tag';
import Toast from 'primevue/toast';
import ToggleSwitch from 'primevue/toggleswitch';

const components = {
  Accordion, AccordionContent, AccordionHeader, AccordionPanel, Button, Checkbox, Column, ConfirmDialog,
  DataTable, DatePicker, Dialog, InputNumber, InputText, Menu, Message, MultiSelect, Select, Tab, TabList,
  TabPanel, TabPanels, Tabs, Tag, Toast, ToggleSwitch,
};

const prices = { 'Boxed lunch': 14, Buffet: 26, Canapes: 19, 'Plated dinner': 48 };
const tones = { Enquiry: 'info', Confirmed: 'success', 'On hold': 'warn' };
const bookings = [
  ['Alder Street Dental', 3, 4, 'Boxed lunch', 18, ['Vegan'], 'Confirmed'],
  ['Brindle Rowing Club', 3, 12, 'Buffet', 85, [], 'Enquiry'],
  ['Okafor Wedding', 5, 17, 'Plated dinner', 140, ['Halal', 'Nut-free'], 'Confirmed'],
  ['Tern Software', 3, 20, 'Canapes', 60, ['Gluten-free'], 'Enquiry'],
  ['Mossbank Library', 4, 2, 'Canapes', 45, [], 'On hold'],
  ['Yarrow Architects', 4, 9, 'Boxed lunch', 12, [], 'Confirmed'],
  ['Quayside Choir', 4, 26, 'Buffet', 54, ['Vegan'], 'Enquiry'],
  ['Tern Software', 6, 6, 'Buffet', 110, [], 'Confirmed'],
  ['Lindqvist Anniversary', 5, 3, 'Plated dinner', 32, ['Gluten-free'], 'On hold'],
  ['Fenwick Primary School', 6, 24, 'Boxed lunch', 210, ['Nut-free'], 'Confirmed'],
  ['Harbour Trust Gala', 7, 12, 'Plated dinner', 145, [], 'Enquiry'],
  ['Dunmore Chess Society', 3, 29, 'Canapes', 24, [], 'Confirmed'],
].map(([client, month, day, service, guests, diets, status], i) => (
  { ref: `B-${201 + i}`, client, date: new Date(2031, month - 1, day), service, guests, diets, status }
));
const dollars = (amount) => amount.toLocaleString('en-US', { style: 'currency', currency: 'USD' });

createApp({
  template: '#desk',
  components,
  data: () => ({
    bookings, prices, tones,
    statuses: Object.keys(tones),
    diets: ['Gluten-free', 'Halal', 'Nut-free', 'Vegan'],
    filters: { global: { value: null, matchMode: 'contains' }, status: { value: null, matchMode: 'equals' } },
    selected: [],
    nextRef: 213,
    editing: false,
    submitted: false,
    form: {},
    kitchen: { weekends: false, surcharge: 40, labels: true, donate: false },
    terms: {
      Deposits: 'A quarter of the quote secures the date.',
      'Final numbers': 'Guest numbers can change until 5 days before the event.',
      'Equipment hire': 'Linen and glassware are collected the next morning.',
    },
  }),
  computed: {
    bulkActions() {
      const disabled = !this.selected.length;
      return [
        { label: 'Mark as confirmed', disabled, command: () => this.mark('Confirmed') },
        { label: 'Put on hold', disabled, command: () => this.mark('On hold') },
        { label: 'Clear selection', disabled, command: () => { this.selected = []; } },
      ];
    },
    errors() {
      if (!this.submitted) return {};
      const { client, date, service, guests } = this.form;
      return {
        client: !client.trim() && 'Enter the name of the client.',
        date: !(date instanceof Date) && 'Pick a date for the event.',
        service: !service && 'Choose a service.',
        guests: !(guests >= 10) && 'We cater for 10 guests or more.',
      };
    },
  },
  methods: {
    day: (date) => date.toLocaleDateString('en-US', { dateStyle: 'medium' }),
    quote: (booking) => dollars(booking.guests * prices[booking.service]),
    notify(summary, detail) {
      this.$toast.add({ severity: 'success', summary, detail, life: 4000 });
    },
    open(booking = { client: '', date: null, service: null, guests: null, diets: [], status: 'Enquiry' }) {
      this.form = { ...booking };
      this.submitted = false;
      this.editing = true;
    },
    save() {
      this.submitted = true;
      if (Object.values(this.errors).some(Boolean)) return;
      const existing = this.bookings.find((booking) => booking.ref === this.form.ref);
      if (existing) Object.assign(existing, this.form);
      else this.bookings = [{ ...this.form, ref: `B-${this.nextRef++}` }, ...this.bookings];
      this.editing = false;
      this.notify(existing ? 'Booking updated' : 'Booking created', this.form.client);
    },
    remove({ ref, client }) {
      this.$confirm.require({
        header: 'Remove booking',
        message: `Take ${ref} for ${client} off the list?`,
        acceptProps: { label: 'Remove', severity: 'danger' },
        rejectProps: { label: 'Keep', severity: 'secondary' },
        accept: () => {
          this.bookings = this.bookings.filter((booking) => booking.ref !== ref);
          this.selected = this.selected.filter((booking) => booking.ref !== ref);
          this.notify('Booking removed', ref);
        },
      });
    },
    mark(status) {
      const count = this.selected.length;
      for (const booking of this.selected) booking.status = status;
      this.selected = [];
      this.notify('Status changed', `${count} ${count === 1 ? 'booking' : 'bookings'} updated`);
    },
    saveKitchen() {
      const { weekends, surcharge } = this.kitchen;
      this.notify('Settings saved', weekends ? `Weekends cost ${dollars(surcharge ?? 0)} extra` : 'Weekdays only');
    },
  },
}).use(PrimeVue, { theme: { preset: Aura, options: { darkModeSelector: false } } })
  .use(ToastService)
  .use(ConfirmationService)
  .mount('#app');
