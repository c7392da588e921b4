"""Finds what is drawn at a point of the tab's viewport."""

from dataclasses import dataclass
from importlib.resources import files

import msgspec

from proofpass.browser.stills import Place
from proofpass.browser.tab import Tab
from proofpass.page.tree import Node, Page

_HIT = files(__package__).joinpath("scripts", "hit.js").read_text(encoding="utf-8")


class _Found(msgspec.Struct, frozen=True):
    keys: list[int]
    text: str
    labelled: int
    opens_a_list: bool


@dataclass(frozen=True)
class Hit:
    """It holds for any reading of the same documents."""

    identities: tuple[tuple[str, int], ...] = ()
    """Of the element and of all that holds it, innermost first."""
    text: str = ""
    """The element's own run of text at that point."""
    labelled: tuple[str, int] | None = None
    """The field whose label it is."""
    opens_a_list: bool = False
    """It is a native drop-down, whose list the browser draws outside the page."""

    def node_on(self, page: Page) -> Node | None:
        """The innermost that the reading has: a run of text, or else an element."""
        element = next(filter(None, map(page.find, self.identities)), None)
        runs = (run for run in element.runs() if run.raw.text.strip() == self.text) if element else ()
        return next(iter(runs), element)

    def field_on(self, page: Page) -> Node | None:
        return self.labelled and page.find(self.labelled)


async def hit_at(tab: Tab, x: float, y: float, frame: str = "") -> Hit:
    """In CSS pixels. Only frames that the tab's last reading had are looked into. Raises `DocumentGone`."""
    frame = frame or tab.main
    place = await Place.of(tab, frame)
    left, top = place.box[:2] if place.box else (0, 0)
    found = msgspec.convert(await tab.run(frame, _HIT, (x - left) / place.scale, (y - top) / place.scale), _Found)
    for inner in tab.frames() if found.keys else ():
        if tab.embedding(inner) == (frame, found.keys[0]):
            return await hit_at(tab, x, y, inner)
    document = await tab.run(frame, "() => proofpass.DOCUMENT_ID")
    labelled = (document, found.labelled) if found.labelled else None
    return Hit(tuple((document, key) for key in found.keys), found.text, labelled, found.opens_a_list)
