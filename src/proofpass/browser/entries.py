"""What a person has entered in a field."""

from contextlib import suppress
from importlib.resources import files

import msgspec

from proofpass.browser.errors import DocumentGone
from proofpass.browser.tab import Tab
from proofpass.page.tree import Node

_ENTRY = files(__package__).joinpath("scripts", "entry.js").read_text(encoding="utf-8")


class Entry(msgspec.Struct, frozen=True):
    has_focus: bool = False
    value: str = ""
    """With its secrets still in it."""


async def entry_in(tab: Tab, field: Node) -> Entry:
    """An empty one where the field has gone."""
    with suppress(DocumentGone):
        return msgspec.convert(await tab.run(tab.frame_of(field.identity[0]), _ENTRY, field.raw.key), Entry)
    return Entry()
