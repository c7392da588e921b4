"""Tells a tax that is added from one that the prices hold, and proposes that it matches its rate."""

from itertools import chain

from proofpass.judge.checks.equations import balance
from proofpass.oracles.entries import SUMS, Kind, Labelled, spot_of, stretches
from proofpass.oracles.equating import ADD, LEAVE_OUT, TAKE_OFF, Signs, combined, equate, parts_of
from proofpass.oracles.ledgers import Ledger
from proofpass.oracles.wording import says
from proofpass.page.tree import Page
from proofpass.record.checks import Equation
from proofpass.record.operands import Constant, Operand, over, plus, times
from proofpass.text.folding import tidy

_MOST_ADJUSTMENTS = 4
_MOST_LINES_TRIED = 7


def signs(page: Page, ledger: Ledger, tax: Labelled, fair: tuple[int, ...]) -> Signs:
    if says(tax.label, "included"):
        return (LEAVE_OUT,), (ADD,)
    if tax.rate and _fitting(page, ledger, tax, _added(ledger, tax)):
        return (ADD,), fair
    if tax.rate and _fitting(page, ledger, tax, _held(ledger, tax)):
        return (LEAVE_OUT,), (ADD,)
    if _says_tax_is_included(page, ledger):
        return (ADD, LEAVE_OUT), ()
    return (ADD,), (LEAVE_OUT,) if says(tax.label, "vat") else fair


def _says_tax_is_included(page: Page, ledger: Ledger) -> bool:
    """Anywhere but in the label of a total, which includes its tax in either case."""
    totals = [entry.label for entry in ledger.entries if entry.kind in (Kind.TOTAL, Kind.DUE)]
    lines = (line for stretch in stretches(page) for line in page.text[slice(*stretch)].split("\n"))
    return any(
        says(line, "included") and says(line, "tax", "vat") and not any(label in tidy(line) for label in totals)
        for line in lines
    )


def _bases(ledger: Ledger, tax: Labelled) -> list[Operand]:
    """The sum above it, with and without each discount and charge; the likeliest first."""
    sums = [entry for entry in ledger.entries if entry.kind in SUMS and entry.start < tax.start]
    start = sums[-1].spot if sums else ledger.lines.total if ledger.lines else None
    since = sums[-1].start if sums else -1
    others = [entry for entry in ledger.entries if entry.kind not in SUMS and entry is not tax and entry.start > since]
    others = others[:_MOST_ADJUSTMENTS]
    options = [
        (TAKE_OFF, LEAVE_OUT) if other.figure.negative or other.kind is Kind.DISCOUNT else (LEAVE_OUT, ADD)
        for other in others
    ]
    return [*combined(start, others, options), *(entry.spot for entry in sums)] if start else []


def _added(ledger: Ledger, tax: Labelled) -> list[Operand]:
    assert tax.rate
    return [times(base, spot_of(tax.rate, "its rate")) for base in _bases(ledger, tax)]


def _held(ledger: Ledger, tax: Labelled) -> list[Operand]:
    assert tax.rate
    rate = spot_of(tax.rate, "its rate")
    bases = [*(entry.spot for entry in reversed(ledger.entries) if entry.kind in SUMS), *_bases(ledger, tax)]
    return [over(times(base, rate), plus(Constant("1"), rate)) for base in bases]


def _roundings(ledger: Ledger) -> int:
    """A tax may be rounded line by line."""
    return len(ledger.lines.items) // 2 if ledger.lines else 0


def _fitting(page: Page, ledger: Ledger, tax: Labelled, ways: list[Operand]) -> Operand | None:
    """The first way that gives the tax, or else the first that may."""
    truths = {balance(page, tax.size, (way,), _roundings(ledger)).truth: way for way in reversed(ways)}
    return truths.get(True) or truths.get(None)


def by_its_rate(page: Page, ledger: Ledger, tax: Labelled) -> Equation | None:
    if tax.rate is None or not _bases(ledger, tax):
        return None
    held, rate = _held(ledger, tax), spot_of(tax.rate)
    ways = held if says(tax.label, "included") else [*_added(ledger, tax), *held]
    way = _fitting(page, ledger, tax, ways) or ways[0]
    parts = list(parts_of(ledger.lines))
    excuses = chain(
        [Constant("0")],
        (times(entry.spot, rate) for entry in ledger.entries if entry.kind is Kind.SUBTOTAL),
        (times(part, rate) for part in parts),
        (over(times(part, rate), plus(Constant("1"), rate)) for part in parts),
    )
    is_split = sum(entry.kind is Kind.TAX for entry in ledger.entries) > 1 or says(page.text[-20_000:], "exempt")
    is_split = is_split or bool(ledger.lines and len(ledger.lines.items) > _MOST_LINES_TRIED)
    doubt = "the rate may apply to a part only" * is_split
    return equate(page, tax.size, [way], excuses=excuses, doubt=doubt, roundings=_roundings(ledger))
