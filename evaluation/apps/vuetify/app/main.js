import 'vuetify/styles'
import { mdiDotsVertical, mdiMagnify, mdiPlus } from '@mdi/js'
import { createApp } from 'vue'
import { createVuetify } from 'vuetify'
import * as components from 'vuetify/components'
import * as directives from 'vuetify/directives'
import { aliases, mdi } from 'vuetify/iconsets/mdi-svg'
import template from './office.html'

const boats = [
  ['Kittiwake', 'Maren Holt', 'North', 9.4, 0, 'Berthed'],
  ['Blue Heron', 'Tomas Reyes', 'South', 12.8, 340, 'Berthed'],
  ['Dunlin', 'Priya Nair', 'East', 7.2, 85.5, 'Ashore'],
  ['Sea Holly', 'Owen Pryce', 'North', 10.6, 0, 'Away'],
  ['Blue Heron II', 'Ines Duarte', 'East', 14.1, 1210, 'Berthed'],
  ['Marigold', 'Maren Holt', 'South', 6.5, 42, 'Berthed'],
  ['Osprey', 'Callum Weir', 'North', 11.3, 615, 'Ashore'],
  ['Tern Again', 'Yuki Mori', 'South', 8.9, 0, 'Berthed'],
  ['Halcyon', 'Bette Larsen', 'East', 15.7, 96, 'Away'],
  ['Whimbrel', 'Samir Aziz', 'North', 8.1, 158.25, 'Berthed'],
  ['Juniper', 'Priya Nair', 'South', 13.5, 0, 'Berthed'],
  ['Gannet', 'Dara Quinn', 'East', 9.9, 270, 'Ashore'],
  ['Lazy Jack', 'Owen Pryce', 'South', 5.8, 0, 'Berthed'],
].map(([name, owner, pontoon, length, balance, status]) => ({ name, owner, pontoon, length, balance, status }))

const office = {
  template,
  data: () => ({
    icons: { mdiDotsVertical, mdiMagnify, mdiPlus },
    tab: 'boats',
    boats,
    search: '',
    pontoon: null,
    pontoons: ['North', 'South', 'East'],
    owners: [...new Set(boats.map(boat => boat.owner))].sort(),
    colours: { Berthed: 'green', Ashore: 'brown', Away: 'blue' },
    headers: [
      { title: 'Boat', key: 'name' },
      { title: 'Owner', key: 'owner' },
      { title: 'Pontoon', key: 'pontoon' },
      { title: 'Length (m)', key: 'length', align: 'end' },
      { title: 'Balance', key: 'balance', align: 'end' },
      { title: 'Status', key: 'status' },
      { title: 'Actions', key: 'actions', sortable: false, align: 'end' },
    ],
    dialog: false,
    edited: null,
    draft: {},
    prices: { 'Lift out': 180, 'Pressure wash': 65, Antifouling: 240, 'Engine service': 195, 'Rig check': 90 },
    job: { boat: null, services: [], urgent: false },
    jobs: [
      { number: 301, boat: 'Osprey', services: ['Lift out', 'Antifouling'], total: 420 },
      { number: 302, boat: 'Dunlin', services: ['Rig check'], total: 90 },
    ],
    settings: { visitors: true, gales: false, reminders: true, days: '14 days' },
    snackbar: false,
    message: '',
  }),
  computed: {
    shown() {
      return this.boats.filter(boat => !this.pontoon || boat.pontoon === this.pontoon)
    },
    outstanding() {
      return this.boats.reduce((sum, boat) => sum + boat.balance, 0)
    },
    quote() {
      return this.job.services.reduce((sum, service) => sum + this.prices[service], this.job.urgent ? 50 : 0)
    },
  },
  methods: {
    money: amount => amount.toLocaleString('en-GB', { style: 'currency', currency: 'GBP' }),
    required: field => value => !!value?.trim() || `${field} is required`,
    fits: value => (value >= 4 && value <= 18) || 'Length must be between 4 and 18 metres',
    unique(name) {
      const same = boat => boat !== this.edited && boat.name.toLowerCase() === name.trim().toLowerCase()
      return !this.boats.some(same) || 'That name is already on the register'
    },
    notify(message) {
      this.message = message
      this.snackbar = true
    },
    open(boat) {
      this.edited = boat
      this.draft = boat ? { ...boat } : { name: '', owner: null, pontoon: null, length: '', balance: 0, status: 'Berthed' }
      this.dialog = true
    },
    async save(validation) {
      if (!(await validation).valid || !this.dialog) return
      const boat = { ...this.draft, name: this.draft.name.trim() }
      if (this.edited) Object.assign(this.edited, boat)
      else this.boats.unshift(boat)
      this.dialog = false
      this.notify(`${boat.name} ${this.edited ? 'updated' : 'added to the register'}`)
    },
    settle(boat) {
      this.notify(`${this.money(boat.balance)} received for ${boat.name}`)
      boat.balance = 0
    },
    remove(boat) {
      this.boats = this.boats.filter(other => other !== boat)
      this.notify(`${boat.name} removed from the register`)
    },
    addJob() {
      const number = this.jobs.at(-1).number + 1
      this.jobs.push({ number, boat: this.job.boat, services: this.job.services, total: this.quote })
      this.job = { boat: null, services: [], urgent: false }
      this.notify(`Job ${number} added`)
    },
  },
}

const vuetify = createVuetify({
  components,
  directives,
  icons: { defaultSet: 'mdi', aliases, sets: { mdi } },
  defaults: { VSwitch: { color: 'primary', hideDetails: true } },
})
createApp(office).use(vuetify).mount('#app')
