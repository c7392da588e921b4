"""Write the database and the metadata of a town's street trees into the given folder."""

import json
import sqlite3
import sys
from pathlib import Path

SCHEMA = """
create table species (id integer primary key, name text, latin text, origin text);
create table trees (id integer primary key, tag text, species_id integer references species(id),
  street text, district text, height_m real, planted integer, condition text);
create table inspections (id integer primary key, tree_id integer references trees(id),
  inspector text, day text, notes text);
create virtual table inspections_fts using fts5(notes, content="inspections");
create table suggestions (id integer primary key, author text, message text);
create view tall_trees as select tag, street, height_m from trees where height_m > 24;
"""
SPECIES = [
    ("Red oak", "Quercus rubra", "North America"),
    ("English oak", "Quercus robur", "Europe"),
    ("Silver birch", "Betula pendula", "Europe"),
    ("Silver maple", "Acer saccharinum", "North America"),
    ("Ginkgo", "Ginkgo biloba", "Asia"),
    ("Rowan", "Sorbus aucuparia", "Europe"),
]
STREETS = [
    ("Mill Lane", "Old Town"),
    ("Mill Road", "Old Town"),
    ("Quay Street", "Harbour"),
    ("Ferry Walk", "Harbour"),
    ("Beacon Hill", "Northfield"),
    ("Chapel Row", "Old Town"),
    ("Station Road", "Eastgate"),
]
CONDITIONS = ["good", "fair", "good", "poor", "good"]
INSPECTIONS = [
    (3, "Maren Vik", "2024-03-04", "Bracket fungus at the base"),
    (7, "Tomas Reyes", "2024-03-11", "Roots lifting the pavement"),
    (7, "Maren Vik", "2024-05-20", "Pavement repaired, roots trimmed"),
    (12, "Ife Okoro", "2024-06-02", "Storm damage to the crown"),
    (18, "Tomas Reyes", "2024-06-03", "Storm split a low branch"),
    (23, "Ife Okoro", "2024-08-15", "Honey fungus suspected"),
    (31, "Maren Vik", "2024-09-09", "Wasp nest removed"),
    (40, "Tomas Reyes", "2024-10-01", "No defects found"),
]
METADATA = {
    "title": "Eldermouth Open Data",
    "description": "Street trees looked after by the parks department.",
    "databases": {
        "parks": {
            "tables": {"trees": {"label_column": "tag"}},
            "queries": {
                "on_street": {
                    "title": "Trees on a street",
                    "sql": "select tag, planted, condition from trees where street = :street order by planted",
                },
                "suggest": {
                    "title": "Send a suggestion",
                    "sql": "insert into suggestions (author, message) values (:author, :message)",
                    "write": True,
                    "on_success_message": "Thank you, your suggestion was recorded",
                },
            },
        }
    },
}

folder = Path(sys.argv[1])
db = sqlite3.connect(folder / "parks.db")
db.executescript(SCHEMA)
db.executemany("insert into species values (null, ?, ?, ?)", SPECIES)
for n in range(1, 47):
    size = (4 + n * 17 % 47 / 2, 1950 + n * 29 % 71)
    tree = (n, f"T-{100 + n}", n % 6 + 1, *STREETS[n % 7], *size, CONDITIONS[n % 5])
    db.execute("insert into trees values (?, ?, ?, ?, ?, ?, ?, ?)", tree)
db.executemany("insert into inspections values (null, ?, ?, ?, ?)", INSPECTIONS)
db.execute("insert into inspections_fts (inspections_fts) values ('rebuild')")
db.commit()
db.close()
(folder / "metadata.json").write_text(json.dumps(METADATA))
