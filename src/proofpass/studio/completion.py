"""The names that a page has for its parts, to complete a line with."""

from dataclasses import dataclass

from proofpass.grounding.pointing.marks import role_of
from proofpass.grounding.pointing.things import every_thing
from proofpass.page import names
from proofpass.page.listings import item_name
from proofpass.page.tree import Page
from proofpass.record.checks import Sort
from proofpass.text.folding import tidy

_LONGEST_NAME, _MOST_NAMES = 80, 1000


@dataclass(frozen=True)
class Name:
    text: str
    kind: str


def names_on(page: Page) -> list[Name]:
    """Controls first, then the rest in the page's order."""
    found: dict[str, Name] = {}
    for thing in sorted(every_thing(page), key=lambda each: each.sort is not Sort.CONTROL):
        is_read = thing.sort in (Sort.HEADING, Sort.MESSAGE, Sort.TEXT, Sort.CELL)
        own = item_name(thing.node) if thing.sort is Sort.ROW else thing.content if is_read else ""
        options = [(option.label, "option") for option in thing.node.raw.options]
        for text, kind in [(thing.name, role_of(thing) or thing.sort), (own, thing.sort), *options]:
            if names.has_words(text := tidy(text)) and len(text) <= _LONGEST_NAME:
                found.setdefault(text, Name(text, kind))
    return list(found.values())[:_MOST_NAMES]
