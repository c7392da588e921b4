"""Reads labelled figures, such as "Subtotal $36.00", from the way that a page lays its text out."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from proofpass.oracles.wording import bare, listed, pattern, says
from proofpass.page import figures
from proofpass.page.tree import Page
from proofpass.record.operands import Spot
from proofpass.text.folding import tidy
from proofpass.text.printed import Printed, printed_in

_CELL = re.compile(r"[^\t\n ](?:[^\t\n]*[^\t\n ])?")
_LONGEST_LABEL = 70
_EDGE = 6000
_ADJUSTMENTS = ("discount", "credit", "charge", "tax", "vat")


class Kind(Enum):
    SUBTOTAL = auto()
    TOTAL = auto()
    DUE = auto()
    DISCOUNT = auto()
    CREDIT = auto()
    CHARGE = auto()
    TAX = auto()
    OTHER = auto()


SUMS = (Kind.SUBTOTAL, Kind.TOTAL, Kind.DUE)


@dataclass(frozen=True)
class Labelled:
    label: str
    start: int
    figure: Printed
    rate: Printed | None = None
    """The percentage in its label."""

    @cached_property
    def kind(self) -> Kind:
        name = pattern("qualifier").split(bare(self.label))[0].strip(" ,")
        plain = name.partition(" ")[2] if name.partition(" ")[0] in listed("whose") else name
        for kind in SUMS:
            if name in listed(kind.name.lower()) or plain in listed(kind.name.lower()):
                return kind
        if says(self.label, "discount"):
            return Kind.DISCOUNT
        for kind, lists in ((Kind.CHARGE, ("charge",)), (Kind.TAX, ("tax", "vat")), (Kind.CREDIT, ("credit",))):
            if says(self.label, *lists):
                return kind
        return Kind.OTHER

    @property
    def spot(self) -> Spot:
        return spot_of(self.figure, self.label)

    @property
    def size(self) -> Spot:
        return Spot(self.figure.start, self.figure.end, self.label, unsigned=True)


def spot_of(figure: Printed, name: str = "") -> Spot:
    return Spot(figure.start, figure.end, name)


def stretches(page: Page) -> list[tuple[int, int]]:
    """Where to look for summaries and claims. On a long page they stand before its list or after it."""
    size = len(page.text)
    if size <= 3 * _EDGE:
        return [(0, size)]
    return [(0, page.text.rfind("\n", 0, _EDGE) + 1), (max(page.text.find("\n", size - _EDGE), size - _EDGE), size)]


def cells_in(page: Page, start: int, end: int) -> Iterator[re.Match[str]]:
    return _CELL.finditer(page.derived(figures.standing_text), start, end)


def labelled_in(page: Page, start: int, end: int) -> list[Labelled]:
    text, cells = page.derived(figures.standing_text), list(cells_in(page, start, end))
    closing = [_closing_figure(text, cell) for cell in cells]
    is_bare = [figure is not None and figure.start == cell.start() for cell, figure in zip(cells, closing, strict=True)]
    found = []
    for at, (cell, figure) in enumerate(zip(cells, closing, strict=True)):
        if figure is None or (at + 1 < len(cells) and is_bare[at + 1] and _one_line(text, cell, cells[at + 1])):
            continue
        first = at - is_bare[at]
        # "Tax | 8% | $2.00" and "Promo | SAVE10 | Remove | -$2.00" spread their label over several cells.
        while is_bare[at] and at - first < 3 and first > 0 and _one_line(text, cells[first - 1], cells[first]):
            if closing[first - 1] or says(cells[first][0], *_ADJUSTMENTS, "subtotal", "total", "due"):
                break
            first -= 1
        if first < 0 or (is_bare[first] and is_bare[at]):
            continue
        if entry := _labelled(page, cells[first].start(), figure):
            found.append(entry)
    return found


def _closing_figure(text: str, cell: re.Match[str]) -> Printed | None:
    found = printed_in(text, cell.start(), cell.end()) if cell[0][-1] != "%" and len(cell[0]) < 100 else []
    return found[-1] if found and not text[found[-1].end : cell.end()].strip("* ") else None


def _one_line(text: str, first: re.Match[str], second: re.Match[str]) -> bool:
    return "\n" not in text[first.end() : second.start()]


def _labelled(page: Page, start: int, figure: Printed) -> Labelled | None:
    text = page.derived(figures.standing_text)
    written = text[start : figure.start]
    label, inside = tidy(written).strip(" :=.·-–—+"), printed_in(text, start, figure.start)
    if not any(map(str.isalpha, label)) or len(label) > _LONGEST_LABEL:
        return None
    if any(other.is_money for other in inside) and any(other.is_money for other in printed_in(bare(written))):
        return None
    if "\n" in written and not _stand_together(page, start, figure):
        return None
    rates = [other for other in inside if other.unit == "%"]
    return Labelled(label, start, figure, rates[0] if len(rates) == 1 else None)


def _stand_together(page: Page, start: int, figure: Printed) -> bool:
    """On a dashboard a figure may stand over its caption, and so under the caption of the one before."""
    label, value = figures.run_at(page, start), figures.run_at(page, figure.start)
    box = label.closest(lambda up: up.contains(value))
    return bool(label.closest(lambda up: up.tag == "dt") or (box and not page.text[box.start : start].strip()))
