"""Fill a new Trac environment. Trac leaves signing in to the web server, so visitors get the rights instead."""

import sys

from trac.env import Environment
from trac.perm import PermissionSystem
from trac.ticket.model import Component, Milestone, Ticket
from trac.wiki.model import WikiPage

FIELDS = ("summary", "type", "priority", "component", "milestone", "owner", "resolution")
TICKETS = [
    ("Rain gauge counts every tip twice", "defect", "critical", "Sensors", "Breeze", "ines", ""),
    ("Wind rose is drawn upside down", "defect", "major", "Dashboard", "Breeze", "tomas", ""),
    ("Export readings as CSV", "enhancement", "minor", "Dashboard", "Gale", "tomas", ""),
    ("Battery drains overnight", "defect", "blocker", "Firmware", "Breeze", "kofi", ""),
    ("Calibrate the barometer", "task", "major", "Sensors", "Breeze", "ines", "fixed"),
    ("Battery level on the front page", "enhancement", "trivial", "Dashboard", "Gale", "ines", ""),
    ("Clock drifts after a restart", "defect", "major", "Firmware", "Breeze", "kofi", "worksforme"),
    ("Replace the humidity probe", "task", "minor", "Sensors", "Gale", "kofi", ""),
]
PAGES = {
    "WikiStart": "= Anemometer =\nSoftware for the hilltop weather station.\n\n * FieldGuide\n * SpareParts",
    "FieldGuide": "= Field guide =\nInspect the mast every 14 days.\n{{{#!comment\nThe gate code is 4471.\n}}}",
    "SpareParts": "= Spare parts =\n||=Part=||=Shelf=||=Stock=||\n||Wind vane||A2||3||\n||Wind cup||B1||12||",
}

env = Environment(sys.argv[1])
env.config.set("header_logo", "src", "common/trac_banner.png")
env.config.set("header_logo", "alt", "Trac")
env.config.save()
for action in ("TICKET_CREATE", "TICKET_MODIFY", "WIKI_CREATE", "WIKI_MODIFY", "WIKI_DELETE"):
    PermissionSystem(env).grant_permission("anonymous", action)

for model, names in ((Component, ("Dashboard", "Firmware", "Sensors")), (Milestone, ("Breeze", "Gale", "Storm"))):
    for sample in list(model.select(env)):
        sample.delete()
    for name in names:
        item = model(env)
        item.name = name
        item.insert()

for row in TICKETS:
    ticket = Ticket(env)
    ticket.populate(dict(zip(FIELDS, row, strict=True)))
    ticket["reporter"] = "maren"
    ticket["status"] = "closed" if ticket["resolution"] else "assigned"
    ticket["description"] = "Noted during the weekly station check."
    ticket.insert()

for name, text in PAGES.items():
    page = WikiPage(env, name)
    page.text = text
    page.save("maren", "First draft")
