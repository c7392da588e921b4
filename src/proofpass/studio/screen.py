"""The live view: the newest picture of the open test's tab, and the outlines that lie over it."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from proofpass.browser.errors import BrowserLost, DocumentGone, PageStuck
from proofpass.browser.outlining import boxes_of
from proofpass.browser.screencast import Picture, screencast
from proofpass.browser.tab import Tab
from proofpass.page.regions import Region
from proofpass.page.tree import Node
from proofpass.record.remarks import Box

_TAB_SECONDS = 0.1
_LOST = (BrowserLost, DocumentGone, PageStuck)


@dataclass(frozen=True)
class Outlined:
    region: Region
    tone: str
    """An outcome, or `candidate`, `picked` or `hovered`."""
    label: str = ""


@dataclass(frozen=True)
class Outline:
    box: Box
    tone: str
    label: str = ""


async def measured(tab: Tab, parts: Sequence[Outlined]) -> list[Outline]:
    """Without those that have left the page."""
    with suppress(*_LOST):
        boxes = await boxes_of(tab, [part.region for part in parts])
        return [Outline(box, part.tone, part.label) for part, box in zip(parts, boxes, strict=True) if box]
    return []


def numbered(nodes: Sequence[Node]) -> list[Outlined]:
    return [Outlined(Region.of(node), "candidate", str(number)) for number, node in enumerate(nodes, 1)]


class Screen:
    def __init__(self, tab: Callable[[], Tab | None], tell: Callable[[], None], changed: Callable[[], None]) -> None:
        """`tell` is for what is shown, and `changed` for a tab that has gone."""
        self._tab, self._tell, self._changed = tab, tell, changed
        self.picture: Picture | None = None
        self._layers: dict[str, Sequence[Outlined]] = {}
        self._outlines: list[Outline] = []
        self._address = ""
        self._moved = asyncio.Event()

    def shown(self) -> dict[str, object] | None:
        if self.picture is None:
            return None
        return {"size": (self.picture.width, self.picture.height), "address": self._address, "outlines": self._outlines}

    def clear(self) -> None:
        self.picture = None
        self.drop_outlines()

    def drop_outlines(self) -> None:
        self._layers, self._outlines = {}, []
        self._tell()

    async def outline(self, layer: str, parts: Sequence[Outlined], *, scrolls: bool = False) -> None:
        """In place of that layer's. They follow the page as it moves. `scrolls` brings the first into view."""
        self._layers = self._layers | {layer: parts}
        if scrolls and parts and (tab := self._tab()):
            await _bring_into_view(tab, parts[0])
        await self._measure()

    async def _measure(self) -> None:
        layers, tab = self._layers, self._tab()
        outlines = await measured(tab, [part for parts in layers.values() for part in parts]) if tab else []
        if layers is self._layers:
            self._outlines = outlines
            self._tell()

    async def follow(self) -> None:
        while True:
            if tab := self._tab():
                await self._follow(tab)
            await asyncio.sleep(_TAB_SECONDS)

    async def _follow(self, tab: Tab) -> None:
        def show(picture: Picture) -> None:
            if tab is self._tab():
                self.picture, self._address = picture, tab.page.url
                self._moved.set()
                self._tell()

        async with screencast(tab, show):
            while tab is self._tab():
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._moved.wait(), _TAB_SECONDS)
                    self._moved.clear()
                    await self._measure()
        self._changed()


async def _bring_into_view(tab: Tab, part: Outlined) -> None:
    node = part.region.first.closest(lambda up: up.tag)
    for left, top, right, bottom in (each.box for each in await measured(tab, [part])):
        with suppress(*_LOST):
            if node and (left == right or top == bottom):
                await tab.call(tab.frame_of(node.identity[0]), "scrollPart", node.raw.key, "into view")
