import ElementPlus from "element-plus";
import "element-plus/dist/index.css";
import { createApp } from "vue";

const courses = [
  ["Spanish for Travel", "Spanish", "Beginner", 14, false],
  ["Business German", "German", "Advanced", 8, true],
  ["French Conversation", "French", "Intermediate", 10, false],
  ["Spanish Cinema", "Spanish", "Advanced", 22, true],
  ["Reading Kanji", "Japanese", "Intermediate", 6, false],
  ["French Conversation Plus", "French", "Advanced", 12, true],
  ["Tapas and Talk", "Spanish", "Intermediate", 16, false],
].map(([title, language, level, seats, online], i) => ({ id: i + 1, title, language, level, seats, online }));

const students = Object.entries({
  "Alma Reyes": 120, "Ben Okafor": 0, "Chloe Martin": 45, "Daniel Weiss": 80, "Emi Tanaka": 0, "Farid Haddad": 210,
  "Grace Lund": 35, "Hugo Pires": 0, "Iris Kaplan": 60, "Jon Aldous": 15, "Kira Volkov": 95, "Leo Brandt": 150,
}).map(([name, owed]) => ({ name, balance: `$${owed.toFixed(2)}` }));

createApp({
  template: "#office",
  data: () => ({
    courses, students, languages: ["French", "German", "Japanese", "Spanish"],
    query: "", language: "", open: false, draft: {}, page: 1, picked: [],
    settings: { email: "office@example.test", waiting: false, days: ["Weekdays", "Saturday"] },
  }),
  computed: {
    studentsOnPage() {
      return this.students.slice(this.page * 5 - 5, this.page * 5);
    },
    shown() {
      const words = this.query.trim().toLowerCase();
      return this.courses.filter(
        (c) => c.title.toLowerCase().includes(words) && (!this.language || c.language === this.language),
      );
    },
  },
  methods: {
    edit(course = { title: "", language: "", level: "Beginner", seats: 10, online: false }) {
      this.draft = { ...course };
      this.open = true;
    },
    async save() {
      if (!(await this.$refs.form.validate().catch(() => false))) return;
      const course = this.courses.find((c) => c.id === this.draft.id);
      if (course) Object.assign(course, this.draft);
      else this.courses.push({ ...this.draft, id: Date.now() });
      this.open = false;
      this.$message.success(course ? "Course updated" : "Course created");
    },
    remove(course) {
      this.$confirm(`Take ${course.title} off the timetable?`, "Remove course", { type: "warning" }).then(
        () => {
          this.courses = this.courses.filter((c) => c.id !== course.id);
          this.$message.success("Course removed");
        },
        () => this.$message.info("Removal cancelled"),
      );
    },
  },
}).use(ElementPlus).mount("#app");
