"""Draws an approved picture beside the one that a run saw, with the changed regions marked."""

import io

from PIL import Image, ImageDraw, ImageFont

from proofpass.judge import pixels
from proofpass.judge.pixels import Box

_PAPER, _INK, _MARK = (244, 243, 239), (31, 35, 40), (222, 0, 110)
_GAP, _HEAD = 16, 40
_WIDEST, _TALLEST, _NARROWEST = 900, 8000, 240
_RING = 6
_CLOSE_UP, _ZOOM, _MOST_CLOSE_UPS = (260, 60), 3, 3


def side_by_side(approved_png: bytes, seen_png: bytes) -> bytes:
    """A WebP picture: close-ups of the first small regions, then both in whole. Raises `pixels.UnreadablePicture`."""
    pair = [pixels.decode(png)[0] for png in (approved_png, seen_png)]
    regions = pixels.compare(approved_png, seen_png).regions
    scale = min(1, _WIDEST / max(p.width for p in pair), _TALLEST / max(p.height for p in pair))
    small = [box for box in regions if box[2] - box[0] < _CLOSE_UP[0] and box[3] - box[1] < _CLOSE_UP[1]]
    rows = [[_close_up(picture, box) for picture in pair] for box in small[:_MOST_CLOSE_UPS] if scale < 1]
    rows.append(
        [_marked(picture, [*regions, *_beyond(picture, other)], scale) for picture, other in (pair, pair[::-1])]
    )
    column = max(_NARROWEST, *(cell.width for row in rows for cell in row)) + _GAP
    heights = [max(cell.height for cell in row) + _GAP for row in rows]
    sheet = Image.new("RGB", (2 * column + _GAP, _HEAD + sum(heights)), _PAPER)
    for side, (title, picture) in enumerate(zip(("Approved", "This run"), pair, strict=True)):
        left, caption = _GAP + side * column, f"{title}, {picture.width} x {picture.height}"
        ImageDraw.Draw(sheet).text((left, 8), caption, _INK, ImageFont.load_default(20))
        for at, row in enumerate(rows):
            sheet.paste(row[side], (left, _HEAD + sum(heights[:at])))
    return _webp(sheet)


def preview(png: bytes) -> bytes:
    """A WebP picture of one that has nothing to stand beside."""
    picture = pixels.decode(png)[0]
    picture.thumbnail((2 * _WIDEST, _TALLEST))
    return _webp(picture)


def _beyond(picture: Image.Image, other: Image.Image) -> list[Box]:
    """Where it is larger than the other."""
    edges = ((other.width, 0, *picture.size), (0, other.height, *picture.size))
    return [box for box in edges if box[0] < box[2] and box[1] < box[3]]


def _marked(picture: Image.Image, regions: list[Box], scale: float) -> Image.Image:
    size = (max(round(picture.width * scale), 1), max(round(picture.height * scale), 1))
    marked = picture.resize(size, Image.Resampling.LANCZOS)
    pen = ImageDraw.Draw(marked)
    for region in regions:
        left, top, right, bottom = (round(edge * scale) for edge in region)
        ring = (
            max(left - _RING, 0),
            max(top - _RING, 0),
            min(right + _RING, size[0] - 1),
            min(bottom + _RING, size[1] - 1),
        )
        pen.rectangle(ring, outline=_MARK, width=3)
    return marked


def _close_up(picture: Image.Image, region: Box) -> Image.Image:
    width, height = min(_CLOSE_UP[0], picture.width), min(_CLOSE_UP[1], picture.height)
    left = max(min((region[0] + region[2] - width) // 2, picture.width - width), 0)
    top = max(min((region[1] + region[3] - height) // 2, picture.height - height), 0)
    inside = (region[0] - left, region[1] - top, region[2] - left, region[3] - top)
    return _marked(picture.crop((left, top, left + width, top + height)), [inside], _ZOOM)


def _webp(picture: Image.Image) -> bytes:
    out = io.BytesIO()
    picture.save(out, "WEBP", quality=85, method=2)
    return out.getvalue()
