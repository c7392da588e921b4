"""Compares two PNG pictures. Every step works on whole numbers, so that every machine finds the same regions.

A pixel has changed unless smoothing can explain it. Smoothing moves a part of an edge's contrast between neighbours,
and keeps the amount of ink. So the pictures are compared twice, each time allowing half the contrast that both have
round the pixel: as they are, which finds a stroke of a few pixels, and blurred, which finds thin text in another
colour. Flat colour has to match to within rounding. No share of changed pixels is forgiven.
"""

import io
import re
from dataclasses import dataclass
from functools import lru_cache, reduce

import msgspec
from msgspec import Struct
from PIL import Image, ImageChops, ImageFilter, PngImagePlugin

Box = tuple[int, int, int, int]
"""Left, top, right and bottom."""

FORMAT = 1
MOST_PIXELS = 30_000_000
_CHUNK = "proofpass"
_ROUNDING = 2
_BLUR, _REACH = ImageFilter.BoxBlur(3), 8
_CELL = 16


class UnreadablePicture(Exception):
    pass


class _Notes(Struct, frozen=True):
    format: int = FORMAT
    masks: tuple[Box, ...] = ()


@dataclass(frozen=True)
class Difference:
    approved_size: tuple[int, int]
    seen_size: tuple[int, int]
    pixels: int = 0
    regions: tuple[Box, ...] = ()
    all_masked: bool = False

    @property
    def changed(self) -> bool:
        return bool(self.regions) or self.approved_size != self.seen_size


def encode(picture: Image.Image, masks: tuple[Box, ...]) -> bytes:
    notes, out = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_text(_CHUNK, msgspec.json.encode(_Notes(FORMAT, masks)).decode())
    picture.save(out, "PNG", pnginfo=notes)
    return out.getvalue()


def decode(png: bytes) -> tuple[Image.Image, tuple[Box, ...]]:
    """The picture, and the boxes that were masked in it."""
    try:
        source = PngImagePlugin.PngImageFile(io.BytesIO(png))
        if source.width * source.height > MOST_PIXELS:
            raise UnreadablePicture(f"it has more than {MOST_PIXELS:,} pixels")
        notes = source.info.get(_CHUNK, "{}")
        if msgspec.json.decode(notes, type=dict).get("format", FORMAT) != FORMAT:
            raise UnreadablePicture("it was written by a newer proofpass")
        return source.convert("RGB"), msgspec.json.decode(notes, type=_Notes).masks
    except (OSError, SyntaxError, ValueError, msgspec.DecodeError):
        raise UnreadablePicture("it is not a whole PNG file") from None


@lru_cache(maxsize=8)
def compare(approved_png: bytes, seen_png: bytes) -> Difference:
    approved, approved_masks = decode(approved_png)
    seen, seen_masks = (approved, approved_masks) if seen_png == approved_png else decode(seen_png)
    shared = (0, 0, min(approved.width, seen.width), min(approved.height, seen.height))
    before, after = approved.crop(shared), seen.crop(shared)
    compared = Image.new("1", before.size, 1)
    for box in _paired(approved_masks, seen_masks):
        for picture in (before, after, compared):
            picture.paste(0, box)
    changed = _changed(before, after)
    pixels = changed.histogram()[255]
    return Difference(approved.size, seen.size, pixels, _regions(changed) if pixels else (), not compared.getbbox())


def _paired(approved: tuple[Box, ...], seen: tuple[Box, ...]) -> set[Box]:
    """Masked text may grow along its line. A mask that came, went or doubled in height stays, and shows as a change."""
    return {box for one in approved for other in seen if _is_same_mask(one, other) for box in (one, other)}


def _is_same_mask(one: Box, other: Box) -> bool:
    overlap = max(one[0], other[0]) < min(one[2], other[2]) and max(one[1], other[1]) < min(one[3], other[3])
    heights = (one[3] - one[1], other[3] - other[1])
    return overlap and max(heights) < 2 * min(heights)


def _changed(before: Image.Image, after: Image.Image) -> Image.Image:
    changed = Image.new("L", before.size)
    if differs := ImageChops.difference(before, after).getbbox():
        left, top, right, bottom = (edge + way * _REACH for edge, way in zip(differs, (-1, -1, 1, 1), strict=True))
        area = (max(left, 0), max(top, 0), min(right, before.width), min(bottom, before.height))
        sharp = before.crop(area), after.crop(area)
        blurred = (picture.filter(_BLUR).filter(_BLUR) for picture in sharp)
        recoloured = ImageChops.darker(_unexplained(*blurred), _marked(ImageChops.difference(*sharp)))
        changed.paste(ImageChops.lighter(_unexplained(*sharp), recoloured), area)
    return changed


def _unexplained(before: Image.Image, after: Image.Image) -> Image.Image:
    allowed = ImageChops.darker(_contrast(before), _contrast(after)).point(lambda level: level // 2)
    return _marked(ImageChops.subtract(ImageChops.difference(before, after), allowed))


def _marked(excess: Image.Image) -> Image.Image:
    """White where any colour's excess is more than rounding."""
    return reduce(ImageChops.lighter, excess.split()).point(lambda level: 255 * (level > _ROUNDING))


def _contrast(picture: Image.Image) -> Image.Image:
    """The range of levels in the 3 × 3 pixels around each."""
    low = high = picture
    for across, down in ((1, 0), (0, 1)):
        low = reduce(ImageChops.darker, _shifted(low, across, down))
        high = reduce(ImageChops.lighter, _shifted(high, across, down))
    return ImageChops.subtract(high, low)


def _shifted(picture: Image.Image, across: int, down: int) -> list[Image.Image]:
    back, forth = picture.copy(), picture.copy()
    back.paste(picture, (-across, -down))
    forth.paste(picture, (across, down))
    return [picture, back, forth]


def _regions(changed: Image.Image) -> tuple[Box, ...]:
    """Boxes round the changed pixels. Those in cells that touch make one region."""
    coarse = changed.reduce(_CELL // 2).point(lambda level: 255 * (level > 0)).reduce(2)
    cells = {divmod(found.start(), coarse.width) for found in re.finditer(rb"[^\0]", coarse.tobytes())}
    regions = []
    for start in sorted(cells):
        group = [start] if start in cells else []
        cells.discard(start)
        for row, column in group:
            near = cells & {(row + down, column + across) for down in (-1, 0, 1) for across in (-1, 0, 1)}
            cells -= near
            group += near
        if group:
            rows, columns = zip(*group, strict=True)
            x, y = min(columns) * _CELL, min(rows) * _CELL
            box = changed.crop((x, y, (max(columns) + 1) * _CELL, (max(rows) + 1) * _CELL)).getbbox()
            assert box
            regions.append((x + box[0], y + box[1], x + box[2], y + box[3]))
    return tuple(regions)
