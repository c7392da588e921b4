"""Takes the lossless picture that is compared with an approved one, with masks and secrets painted over."""

import asyncio
import io
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass

import msgspec
from msgspec import Struct
from PIL import Image
from playwright.async_api import Error as PlaywrightError

from proofpass.browser.pictures import showing_secrets
from proofpass.browser.staging import NoEvidence, held_still
from proofpass.browser.tab import STUCK_SECONDS, Tab
from proofpass.browser.window import Window
from proofpass.judge.pixels import MOST_PIXELS, Box
from proofpass.page.tree import Node
from proofpass.text.folding import quote

Edges = tuple[float, float, float, float]

_STILL_SECONDS = 3.0
_FEWEST_SHOTS = 4
_PAUSE_SECONDS = 0.1
_MASK_MARGIN = 2
_MASK_COLOUR = (128, 128, 140)


class _Layout(Struct, frozen=True):
    page: Edges = (0, 0, 0, 0)
    part: Edges | None = None
    cut_off: bool = False
    masks: tuple[Edges, ...] = ()
    bad_mask: str = ""


@dataclass(frozen=True)
class Shot:
    picture: Image.Image
    masks: tuple[Box, ...]


async def take(window: Window, part: Sequence[Node], masks: Sequence[str], expected: Sequence[Shot]) -> Shot:
    """Pictures the part, or the whole page, until it gives the same twice in a row or gives one of `expected`."""
    tab = window.tab
    frame, keys = tab.frame_of(part[0].identity[0]) if part else tab.main, [node.raw.key for node in part]
    async with held_still(tab):
        place: tuple[str, int] | None = (frame, keys[0] if keys else 0)
        while place:
            await tab.call(place[0], "staging.scrollFor", place[1])
            place = tab.embedding(place[0])
        deadline, shots, last = time.monotonic() + _STILL_SECONDS, 0, None
        while shots < _FEWEST_SHOTS or time.monotonic() < deadline:
            boxes = await _measure(window, frame, keys, masks)
            png = await _screenshot(tab, boxes[0])
            # What moved between the two measurings may be anywhere in the picture.
            is_steady = boxes == await _measure(window, frame, keys, masks)
            shot = await asyncio.to_thread(_painted, png, *boxes) if is_steady else None
            if shot and shot in (last, *expected):
                return shot
            shots, last = shots + 1, shot
            await asyncio.sleep(_PAUSE_SECONDS)
    raise NoEvidence("it kept changing; mask what moves")


async def _measure(window: Window, part_frame: str, keys: list[int], masks: Sequence[str]) -> tuple[Box, list[Edges]]:
    """What to picture and what to paint over, from the page's top left corner."""
    tab, secrets = window.tab, await _secret_keys(window)
    page, area = None, None
    hidden: list[Edges] = []
    for frame in tab.frames():
        asked = (keys if frame == part_frame else [], secrets.get(frame, []), masks)
        layout = msgspec.convert(await tab.call(frame, "staging.layout", *asked), _Layout)
        if layout.bad_mask:
            raise NoEvidence(f"the mask {quote(layout.bad_mask)} is not a CSS selector")
        if layout.cut_off:
            raise NoEvidence("it does not fit in the box that scrolls it; picture that box, or a smaller part")
        page = page or layout.page
        if layout.part or layout.masks:
            place = await Place.of(tab, frame)
            area = place.on_page(layout.part) if layout.part else area
            hidden += map(place.on_page, layout.masks)
    assert page
    area = _cut(area or (0, 0, 0, 0), page) if keys else page
    # Size and place are rounded apart, so that a part that moves by a fraction of a pixel keeps its size.
    left, top, width, height = map(round, (area[0] - page[0], area[1] - page[1], area[2] - area[0], area[3] - area[1]))
    if width < 1 or height < 1:
        raise NoEvidence("it takes up no room on the page")
    if width * height > MOST_PIXELS:
        raise NoEvidence(f"it has more than {MOST_PIXELS:,} pixels; picture a part of it")
    return (left, top, left + width, top + height), [_moved(box, -page[0], -page[1]) for box in hidden]


@dataclass(frozen=True)
class Place:
    """Where a frame's content is drawn in the tab's viewport."""

    box: Edges | None = None
    scale: float = 1.0

    @classmethod
    async def of(cls, tab: Tab, frame: str) -> "Place":
        if (embedding := tab.embedding(frame)) is None:
            return cls()
        model = (await tab.send("DOM.getBoxModel", {"objectId": await tab.handle(*embedding)}))["model"]
        content, border = model["content"], model["border"]
        return cls((content[0], content[1], content[4], content[5]), (border[4] - border[0]) / (model["width"] or 1))

    def on_page(self, box: Edges) -> Edges:
        left, top, right, bottom = (edge * self.scale for edge in box)
        return _cut(_moved((left, top, right, bottom), *self.box[:2]), self.box) if self.box else box


async def _secret_keys(window: Window) -> dict[str, list[int]]:
    """For each frame, the runs of text and the elements that show a secret."""
    if not (window.redactor or window.undeclared):
        return {}
    tab = window.tab

    def hide(text: str) -> str:
        return window.undeclared.text(window.redactor.text(text))

    # A run that is a secret by itself is found below, where its own box is known, and not just its element's.
    nodes = [node for node in await showing_secrets(window) if node.tag or hide(node.raw.text) == node.raw.text]
    holders = [holder for node in nodes if (holder := node.closest(lambda up: up.tag))]
    keys: dict[str, list[int]] = {}
    for frame in tab.frames():
        keys[frame] = [key for key, text in await tab.call(frame, "staging.texts") if hide(text) != text]
        keys[frame] += [node.raw.key for node in holders if tab.frame_of(node.identity[0]) == frame]
    return keys


async def _screenshot(tab: Tab, area: Box) -> bytes:
    # Playwright's session holds the device emulation, which a picture beyond the viewport from ours would reset.
    try:
        return await tab.page.screenshot(
            full_page=True,
            clip={"x": area[0], "y": area[1], "width": area[2] - area[0], "height": area[3] - area[1]},
            scale="css",
            caret="initial",
            timeout=STUCK_SECONDS * 1000,
        )
    except PlaywrightError as error:
        raise NoEvidence(f"the browser took no picture ({error.message.splitlines()[0]})") from None


def _painted(png: bytes, area: Box, hidden: list[Edges]) -> Shot:
    with Image.open(io.BytesIO(png)) as source:
        picture = source.convert("RGB")
    boxes = set()
    for box in hidden:
        left, top, right, bottom = _moved(_cut(box, area), -area[0], -area[1])
        if left < right and top < bottom:
            starts = (max(math.floor(edge) - _MASK_MARGIN, 0) for edge in (left, top))
            ends = (
                min(math.ceil(right) + _MASK_MARGIN, picture.width),
                min(math.ceil(bottom) + _MASK_MARGIN, picture.height),
            )
            boxes.add((next(starts), next(starts), *ends))
    for painted in boxes:
        picture.paste(_MASK_COLOUR, painted)
    return Shot(picture, tuple(sorted(boxes)))


def _moved(box: Edges, across: float, down: float) -> Edges:
    return box[0] + across, box[1] + down, box[2] + across, box[3] + down


def _cut(box: Edges, limit: Edges) -> Edges:
    return max(box[0], limit[0]), max(box[1], limit[1]), min(box[2], limit[2]), min(box[3], limit[3])
