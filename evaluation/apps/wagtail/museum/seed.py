"""Importing this module fills an empty database."""

import os

from django.contrib.auth.models import Group, User
from wagtail.contrib.redirects.models import Redirect
from wagtail.models import Page, Site

from museum.models import ArticlePage, Guide, SectionPage

# Title, intro, published.
SECTIONS = {
    "Exhibitions": [
        ("Lighthouse Keepers", "Life on the rock, 1850 to 1950", True),
        ("Lighthouse Lenses", "How glass carried light for 20 miles", False),
        ("Herring Girls", "The crews who followed the fleet", True),
        ("Wrecks and Rescues", "Two centuries of lifeboats", True),
    ],
    "Visit": [("Opening Hours", "Open daily from 10 to 5", True), ("Tickets", "Adults pay 12 pounds", True)],
    "News": [],
}
GUIDES = [
    ("Alys Morgan", "Welsh", 14),
    ("Benoit Caron", "French", 41),
    ("Carys Bowen", "Welsh", 4),
    ("Daniel Frost", "English", 27),
    ("Elise Marchand", "French", 9),
    ("Gethin Pryce", "Welsh", 32),
]

PASSWORD = "brass-compass-9"
curator = User.objects.create_superuser(
    "curator", "curator@example.test", PASSWORD, first_name="Nora", last_name="Quill"
)
editor = User.objects.create_user("eddie", "eddie@example.test", PASSWORD, first_name="Eddie", last_name="Marsh")
editor.groups.add(Group.objects.get(name="Editors"))


def add(parent, page, published=True):
    page.live, page.owner = False, curator
    parent.add_child(instance=page)
    revision = page.save_revision(user=curator, log_action=True)
    if published:
        revision.publish(user=curator)
    return page


Page.objects.get(depth=2).delete()
home = add(Page.objects.get(depth=1), SectionPage(title="Home"))
Site.objects.create(hostname="127.0.0.1", port=os.environ["MUSEUM_PORT"], root_page=home, is_default_site=True)
for name, articles in SECTIONS.items():
    section = add(home, SectionPage(title=name))
    for title, intro, published in articles:
        add(section, ArticlePage(title=title, intro=intro, search_description=f"All about {title}"), published)
for name, language, tours in GUIDES:
    Guide.objects.create(name=name, language=language, tours=tours)
Redirect.add_redirect("/prices", "/visit/tickets/")
