// Write the users and the package records of a ferry company into the given folder.
const { createHash, randomBytes } = require("node:crypto");
const fs = require("node:fs");
const path = require("node:path");

const packages = [
  ["@skerry/timetable", "Sailing times for every route", "Ingrid Moe", "MIT", ["1.0.0", "1.4.2", "2.0.0", "2.1.0"],
    { "tide-table": "^3.2.0", "@skerry/ports": "^1.1.0" }],
  ["@skerry/tickets", "Issue and validate boarding passes", "Pablo Ruiz", "Apache-2.0", ["0.8.0", "0.9.1"],
    { "@skerry/timetable": "^2.0.0", "deck-plan": "~0.3.0" }],
  ["@skerry/ports", "Harbours, berths and their codes", "Ingrid Moe", "MIT", ["1.0.0", "1.1.3"], {}],
  ["tide-table", "High and low water predictions", "Amara Diallo", "ISC", ["3.0.0", "3.1.0", "3.2.5"], {}],
  ["tide-chart", "Draw water levels as a graph", "Pablo Ruiz", "MIT", ["1.2.0"], { "tide-table": "^3.1.0" }],
  ["deck-plan", "Lay out vehicles on the car deck", "Amara Diallo", "BSD-3-Clause", ["0.2.0", "0.3.4"], {}],
  ["@finance/fares", "Fare rules and discounts", "Ingrid Moe", "UNLICENSED", ["5.0.1"], {}],
];

function write(file, text) {
  const target = path.join(process.argv[2], file);
  fs.mkdirSync(path.dirname(target), { recursive: true });
  fs.writeFileSync(target, text);
}

for (const [name, description, author, license, numbers, dependencies] of packages) {
  const readme = `# ${name}\n\n${description}.\n\n## Support\n\nAsk ${author} in the platform team.\n`;
  const versions = {};
  const time = {};
  numbers.forEach((version, index) => {
    const tarball = `http://localhost/${name}/-/${path.basename(name)}-${version}.tgz`;
    versions[version] = {
      _id: `${name}@${version}`, name, version, description, license, dependencies, readme,
      author: { name: author, email: `${author.split(" ")[0].toLowerCase()}@example.test` },
      dist: { tarball, shasum: createHash("sha1").update(tarball).digest("hex") },
    };
    time[version] = time.modified = new Date(Date.now() - (numbers.length - index) * 30 * 864e5).toISOString();
  });
  time.created = time[numbers[0]];
  write(`storage/${name}/package.json`, JSON.stringify({
    name, versions, time, readme, "dist-tags": { latest: numbers.at(-1) },
    users: {}, _uplinks: {}, _distfiles: {}, _attachments: {}, _rev: "1-0",
  }));
}
write("storage/.verdaccio-db.json",
  JSON.stringify({ list: packages.map(([name]) => name), secret: randomBytes(16).toString("hex") }));
write("htpasswd", `ingrid:{SHA}${createHash("sha1").update("slack-water-7").digest("base64")}\n`);
