"""Measures where parts of the page are in a picture of the viewport. It scrolls nothing, since a page may react."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from importlib.resources import files

from proofpass.browser.errors import DocumentGone
from proofpass.browser.stills import Edges, Place
from proofpass.browser.tab import Tab
from proofpass.page.regions import Region
from proofpass.page.tree import Node
from proofpass.record.remarks import PICTURE_UNITS, Box

_OUTLINE = files(__package__).joinpath("scripts", "outline.js").read_text(encoding="utf-8")


async def boxes_of(tab: Tab, parts: Sequence[Region]) -> list[Box | None]:
    """None for a part that has left the page."""
    found: list[Box | None] = [None] * len(parts)
    by_frame, view = defaultdict(list), None
    for at, part in enumerate(parts):
        with suppress(DocumentGone):
            by_frame[tab.frame_of(part.first.identity[0])].append(at)
    for frame in dict.fromkeys([tab.main, *by_frame]) if by_frame else ():
        # An outline is no evidence, so failing to measure one must not end the run.
        with suppress(DocumentGone, RuntimeError):
            measured = await tab.run(frame, _OUTLINE, [_ends(parts[at]) for at in by_frame[frame]])
            view = measured["view"] if frame == tab.main else view
            place = await Place.of(tab, frame)
            for at, edges in zip(by_frame[frame], measured["boxes"], strict=True):
                found[at] = _in_picture(edges, place, view) if edges and view else None
    return found


def _ends(part: Region) -> list[tuple[int, str]]:
    def named(node: Node) -> tuple[int, str]:
        return (node.raw.key, "") if node.tag or not node.parent else (node.parent.raw.key, node.raw.text.strip())

    return [named(node) for node in dict.fromkeys((part.first, part.final)) if node.frame == part.first.frame]


def _in_picture(edges: Edges, place: Place, view: Edges) -> Box:
    def share(edge: float, axis: int) -> int:
        if place.box:
            edge = min(max(edge * place.scale, 0) + place.box[axis], place.box[axis + 2])
        return round(min(max((edge - view[axis]) / (view[axis + 2] - view[axis] or 1), 0), 1) * PICTURE_UNITS)

    return share(edges[0], 0), share(edges[1], 1), share(edges[2], 0), share(edges[3], 1)
