"""Write a bicycle shop's watches and their history into the given datastore folder."""

import sys
import time

from changedetectionio import __version__
from changedetectionio.store import ChangeDetectionStore
from sites import PAGES

WATCHES = [
    ("Tyre prices", "spokeworks", "/tyres", "Suppliers"),
    ("Chain prices", "spokeworks", "/chains", "Suppliers"),
    ("Brake parts", "veloparts", "/brakes", "Suppliers"),
    ("Roadworks", "council", "/roadworks", "Council"),
    ("Permit fees", "council", "/permits", "Council"),
    ("Rival opening hours", "pedalpost", "/hours", "Competitors"),
    ("Rival summer sale", "pedalpost", "/sale", "Competitors"),
]
EARLIER = {
    "/tyres": ["Touring tyre 28 mm: 34.00", "Gravel tyre 40 mm: 44.00", "Inner tube: 6.20", "Free delivery"],
    "/roadworks": ["Canal path is open", "Market Square closed until April"],
}

store = ChangeDetectionStore(sys.argv[1], include_default_watches=False, version_tag=__version__)
store.data["settings"]["requests"]["time_between_check"].update(hours=None, weeks=2)
store.data["settings"]["application"]["ui"]["favicons_enabled"] = False
store.data["settings"]["application"]["pager_size"] = 0
now = int(time.time())
for n, (title, site, path, group) in enumerate(WATCHES):
    watch = store.data["watching"][store.add_watch(f"http://{site}.example.test{path}", group, {"title": title})]
    for days, pages in ((5, EARLIER), (2, PAGES)):
        if path in pages:
            watch.save_history_blob("\n".join(pages[path]), now - days * 86400 - n * 60, f"snapshot{days}")
    watch.update(last_checked=now - 3600, paused=path == "/permits")
    if path not in PAGES:
        watch["last_error"] = "Error - 404 (Page not found) received"
    watch.commit()
store.commit()
