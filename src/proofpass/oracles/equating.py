"""Words a proposed equation, with the doubt that another honest reading of the page casts on it."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, product

from proofpass.judge.checks.equations import balance
from proofpass.oracles.entries import Labelled
from proofpass.oracles.lines import Lines
from proofpass.page.tables import cells
from proofpass.page.tree import Page
from proofpass.record.checks import Equation, Topic
from proofpass.record.operands import Column, Entry, Operand, Series, Spot, minus, plus, times

ADD, TAKE_OFF, LEAVE_OUT = 1, -1, 0
Signs = tuple[tuple[int, ...], tuple[int, ...]]
"""How an entry counts in a total, and how else it honestly might."""
_MOST_READINGS = 300
_MOST_LINES_COMBINED = 7


def equate(
    page: Page,
    result: Operand,
    ways: Sequence[Operand],
    *,
    excuses: Iterable[Operand] = (),
    doubt: str = "",
    topic: Topic = Topic.TOTALS,
    roundings: int = 0,
) -> Equation:
    """`ways` are readings that prove the figure right. `excuses` only keep it from being called wrong."""
    check = Equation(result, tuple(dict.fromkeys(ways)), topic, roundings)
    if balance(page, result, check.ways, roundings).truth is not False:
        return check
    readings = islice(excuses, _MOST_READINGS)
    if not doubt and any(balance(page, result, (way,), roundings).truth for way in readings):
        doubt = "another reading of the page fits it"
    return Equation(result, check.ways, topic, roundings, doubt)


def combined(start: Operand, entries: Sequence[Labelled], options: Sequence[Sequence[int]]) -> Iterator[Operand]:
    for signs in product(*(dict.fromkeys(signs) for signs in options)):
        way = start
        for entry, sign in zip(entries, signs, strict=True):
            way = plus(way, entry.size) if sign == ADD else minus(way, entry.size) if sign == TAKE_OFF else way
        yield way


def parts_of(lines: Lines | None) -> Iterator[Operand]:
    """The amounts of some of the lines, since a rate may apply to those alone."""
    if lines is None:
        return
    size = min(len(lines.items), 40)
    amounts = _each(lines, lines.amounts, size)
    prices, quantities = _each(lines, lines.prices, size), _each(lines, lines.quantities, size)
    rows: list[Operand] = [*amounts] or [times(*pair) for pair in zip(prices, quantities, strict=False)]
    for count in range(1, size if size <= _MOST_LINES_COMBINED else 2):
        yield from (plus(*some) for some in combinations(rows, count))


def _each(lines: Lines, column: Column | Series | None, size: int) -> list[Spot | Entry]:
    if isinstance(column, Column):
        return [Entry(cell.index) for row in lines.items[:size] if (cell := cells(row).get(column.column))]
    return list(column.items[:size]) if column else []
