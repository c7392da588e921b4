"""Proposes that "10% off" takes ten percent: in a summary, and between a product's old and new price."""

import re
from collections.abc import Iterator

from proofpass.oracles.entries import SUMS, Kind, Labelled, cells_in, spot_of, stretches
from proofpass.oracles.equating import equate, parts_of
from proofpass.oracles.ledgers import Ledger, ledgers
from proofpass.oracles.wording import pattern, says
from proofpass.page import figures
from proofpass.page.tree import Node, Page
from proofpass.record.checks import Equation, Topic
from proofpass.record.operands import Constant, Operand, Spot, minus, over, plus, times
from proofpass.text.folding import fold
from proofpass.text.printed import Printed, printed_in

_MOST_PRODUCTS = 30
_LARGEST_CARD = 400
_BADGE = re.compile(rf"(?:{pattern('off').pattern} |you save |[-−–] ?)\d+ ?%|\d+ ?% {pattern('off').pattern}")


def discounts(page: Page) -> Iterator[Equation]:
    if not any("%" in page.text[slice(*stretch)] for stretch in stretches(page)):
        return
    found = page.derived(ledgers)
    for ledger in found:
        taken = [entry for entry in ledger.entries if entry.kind is Kind.DISCOUNT]
        for entry in taken:
            announced = _announced_rate(page) if len(taken) == len(found) == 1 else None
            rate, terms = (entry.rate, entry.label) if entry.rate else announced or (None, "")
            if rate and (check := _of_summary(page, ledger, entry, rate, terms)):
                yield check
    cells = (cell for stretch in stretches(page) for cell in cells_in(page, *stretch) if "%" in cell[0])
    claims = [cell for cell in cells if _BADGE.search(fold(cell[0])) and not says(cell[0], "partial")]
    yield from filter(None, (_of_product(page, cell) for cell in claims[:_MOST_PRODUCTS]))


def _announced_rate(page: Page) -> tuple[Printed, str] | None:
    """The rate of "SAVE10 applied: 10% off"."""
    cells = (cell for stretch in stretches(page) for cell in cells_in(page, *stretch) if "%" in cell[0])
    said = [
        (figure, cell[0])
        for cell in cells
        if says(cell[0], "applied") and says(cell[0], "discount")
        for figure in printed_in(page.text, cell.start(), cell.end())
        if figure.unit == "%"
    ]
    return said[0] if len(said) == 1 else None


def _of_summary(page: Page, ledger: Ledger, entry: Labelled, percent: Printed, terms: str) -> Equation | None:
    sums = [other for other in ledger.entries if other.kind in SUMS]
    above = [other for other in sums if other.start < entry.start]
    lines = ledger.lines.total if ledger.lines else None
    base = above[-1].spot if above else lines
    if base is None:
        return None
    rate = Spot(percent.start, percent.end, "its rate", unsigned=True)
    others = [other for other in ledger.entries if other.kind not in SUMS and other is not entry]

    def other_bases() -> Iterator[Operand]:
        yield from (other.spot for other in (*sums, *others))
        yield from (plus(other.spot, entry.size) for other in sums)
        yield from (change(base, other.size) for other in others for change in (plus, minus))
        yield plus(base, *(other.size for other in others))
        yield from filter(None, [lines])
        yield from parts_of(ledger.lines)
        yield from (over(base, plus(Constant("1"), spot_of(other.rate))) for other in others if other.rate)

    is_partial = says(terms, "partial") or says(page.text[-20_000:], "exempt")
    doubt = "the rate may apply to a part only" * is_partial or ("" if above else ledger.lines_doubt)
    roundings = len(ledger.lines.items) - 1 if ledger.lines else 0
    excuses = (times(other, rate) for other in other_bases())
    ways = [times(base, rate)]
    return equate(page, entry.size, ways, excuses=excuses, doubt=doubt, topic=Topic.DISCOUNT, roundings=roundings)


def _of_product(page: Page, cell: re.Match[str]) -> Equation | None:
    """One old price, one new price and one percentage, in a small box of their own."""
    box = figures.run_at(page, cell.start()).closest(lambda up: len(_prices(up)) > 1 or _is_large(up))
    if box is None or _is_large(box) or says(box.text, "further_off"):
        return None
    prices, standing = _prices(box), figures.prices_in(box)
    rates = [figure for figure in figures.figures_in(box) if figure.unit == "%"]
    old = [p for p in prices if p not in standing or says(page.text[max(p.start - 16, box.start) : p.start], "was")][:1]
    if len(prices) != 2 or len(rates) != 1 or not old or not (new := [p for p in standing if p != old[0]]):
        return None
    was, now = spot_of(old[0], "the old price"), spot_of(new[0], "the new price")
    claimed = Spot(rates[0].start, rates[0].end, "the percentage off", unsigned=True)
    # "Save $5 (25%)" gives what is taken off, and not the new price.
    return equate(page, claimed, [over(minus(was, now), was)], excuses=[over(now, was)], topic=Topic.DISCOUNT)


def _is_large(node: Node) -> bool:
    return node.end - node.start > _LARGEST_CARD or node.tag in ("body", "html")


def _prices(node: Node) -> list[Printed]:
    if _is_large(node):
        return []
    # A struck price and the new one may touch, so each run is read by itself too.
    whole = [figure for figure in printed_in(node.page.text, node.start, node.end) if figure.has_currency]
    return whole + [price for price in figures.prices_in(node) if price.has_currency and price not in whole]
