"""Decides whether a figure is the sum, product, ratio or count of others.

It holds when it is the computed value, rounded. It is contradicted when no rounding of the printed figures could
explain the difference. In between it is undecided.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from functools import reduce

from proofpass.judge.checks import operands
from proofpass.judge.checks.answers import Answer, Scene, listed, unknown
from proofpass.judge.checks.formulas import in_words, name_of
from proofpass.judge.checks.operands import Figure, Leaf, Unreadable, figures_of, is_a_column, once_per_page, texts_of
from proofpass.page.regions import Region
from proofpass.page.tree import Page
from proofpass.record.checks import Equation
from proofpass.record.operands import Formula, Operand, Operation
from proofpass.text.folding import quote, tidy

_CENTS = 2
_MOST_SHOWN = 8
_HALF = Decimal("0.5")
Values = list[Figure | None]


def equation(check: Equation, scene: Scene) -> Answer:
    answer = balance(scene.page, check.result, check.ways, check.roundings)
    return doubted(answer, check.doubt) if check.ways else unknown(check.doubt)


def doubted(answer: Answer, doubt: str) -> Answer:
    return unknown(f"{answer.seen}; {doubt}") if doubt and answer.truth is False else answer


def balance(page: Page, result: Operand, ways: tuple[Operand, ...], roundings: int = 0) -> Answer:
    return _answer((result, ways, roundings), page)


@once_per_page
def _answer(question: tuple[Operand, tuple[Operand, ...], int], page: Page) -> Answer:
    try:
        return _balance(page, *question)
    except Unreadable as error:
        return unknown(str(error))


def _balance(page: Page, result: Operand, ways: tuple[Operand, ...], roundings: int) -> Answer:
    shown, computed = _evaluate(result, page), [_evaluate(way, page) for way in ways]
    if not shown or not ways or any(len(values) != len(shown) for values in computed):
        raise Unreadable("the figures do not pair up row by row")
    rounds = any(map(_multiplies, ways))
    truths = [
        _is_exactly(figure, values[0]) or _best([_agrees(figure, value, roundings, rounds=rounds) for value in values])
        for figure, *values in zip(shown, *computed, strict=True)
    ]
    truth = False if False in truths else None if None in truths else True
    telling = [row for row, found in enumerate(truths) if found is truth]
    seen = listed(
        f"in row {row + 1}, " * (len(shown) > 1) + _account(page, result, ways, computed, row, fits=bool(truth))
        for row in telling[:3]
    )
    seen += f"; and {len(telling) - 3} more rows" * (len(telling) > 3)
    if truth is None:
        return unknown(f"{seen}, which rounding may or may not explain" if all(shown) and all(computed[0]) else seen)
    lists = (operands.extent_of(leaf, page) for way in ways for leaf in _leaves(way))
    extent = next(filter(None, lists), None)
    answer = Answer(truth, seen, page.root)
    # A row that is wrong is wrong whatever the unread rows hold.
    return replace(answer, reads_all_of=Region.of(extent)) if extent and (truth or len(shown) == 1) else answer


def _is_exactly(shown: Figure | None, computed: Figure | None) -> bool:
    return shown is not None and computed is not None and shown.value == computed.value and shown.unit == computed.unit


def _best(truths: Sequence[bool | None]) -> bool | None:
    return True if True in truths else None if None in truths else False


def _agrees(shown: Figure | None, computed: Figure | None, roundings: int, *, rounds: bool) -> bool | None:
    if shown is None or computed is None:
        return None
    _common_unit(shown, computed)
    # "$20" beside "$0.40" has left its cents out; it has not rounded them.
    places = shown.places if shown.unit == "%" else max(shown.places, min(computed.places, _CENTS))
    unit, gap = Decimal(1).scaleb(-places), abs(shown.value - computed.value)
    # Shops round a product up, down or to the nearest.
    if gap < unit * (roundings + 1) if rounds else gap <= unit * (roundings + _HALF):
        return True
    blur = computed.blur + (Decimal(1).scaleb(-shown.places) if computed.blur else 0)
    return None if gap <= blur + unit * roundings else False


def _leaves(operand: Operand) -> Iterator[Leaf]:
    if isinstance(operand, Formula):
        for inner in operand.operands:
            yield from _leaves(inner)
    else:
        yield operand


def _multiplies(operand: Operand) -> bool:
    return isinstance(operand, Formula) and (
        operand.operation in (Operation.TIMES, Operation.OVER) or any(map(_multiplies, operand.operands))
    )


@once_per_page
def _evaluate(operand: Operand, page: Page) -> Values:
    return _formula(operand, page) if isinstance(operand, Formula) else figures_of(operand, page)


def _formula(formula: Formula, page: Page) -> Values:
    parts = [_evaluate(inner, page) for inner in formula.operands]
    if not parts or not all(parts):
        raise Unreadable("there are no rows to work from")
    if formula.operation is Operation.SUM:
        return [_sum(parts[0], formula.operands[0])]
    size = max(map(len, parts))
    if any(len(part) not in (1, size) for part in parts):
        raise Unreadable("the figures do not pair up row by row")
    by_row = list(zip(*(part * size if len(part) == 1 else part for part in parts), strict=True))
    worked = {row: reduce(lambda left, right: _apply(formula.operation, left, right), row) for row in set(by_row)}
    return [worked[row] for row in by_row]


def _sum(rows: Values, source: Operand) -> Figure:
    read = [figure for figure in rows if figure]
    if len(read) < len(rows):
        raise Unreadable(f"row {rows.index(None) + 1} of {in_words(source)} is not one figure")
    unit = _common_unit(*{figure.unit: figure for figure in read}.values())
    places, blur = max(figure.places for figure in read), sum((figure.blur for figure in read), Decimal(0))
    # A report may round each of its amounts to a whole number.
    if unit and not places and not isinstance(source, Formula):
        blur = _HALF * (len(read) - 1)
    return Figure(sum((figure.value for figure in read), Decimal(0)), blur, places, unit)


def _common_unit(*figures: Figure) -> str:
    currencies = {figure.unit for figure in figures} - {"", "%"}
    if len(currencies) > 1:
        raise Unreadable(f"the amounts are in different currencies ({', '.join(sorted(currencies))})")
    return next(iter(currencies), "")


def _apply(operation: Operation, left: Figure | None, right: Figure | None) -> Figure | None:
    if left is None or right is None or (operation is Operation.OVER and not right.value):
        return None
    unit = left.unit if left.unit == right.unit != "%" else _common_unit(left, right)
    places = max(0 if figure.unit == "%" else figure.places for figure in (left, right))
    if operation is Operation.TIMES:
        value, blur = left.value * right.value, abs(left.value) * right.blur + abs(right.value) * left.blur
    elif operation is Operation.OVER:
        value = left.value / right.value
        blur = (left.blur + abs(value) * right.blur) / abs(right.value)
    else:
        value, blur = (
            left.value + (right.value if operation is Operation.PLUS else -right.value),
            left.blur + right.blur,
        )
    return Figure(value, blur, places, unit)


def _account(
    page: Page, result: Operand, ways: tuple[Operand, ...], computed: list[Values], row: int, *, fits: bool
) -> str:
    """The figures that were read, and what they come to."""
    shown = _evaluate(result, page)[row]
    workings = []
    for way, values in zip(ways, computed, strict=True):
        value, read = values[row], in_words(way, lambda leaf: _as_read(leaf, page, row))
        if value is None:
            workings.append(f"{read} cannot be worked out")
        elif isinstance(way, Formula) and (way.operation is not Operation.SUM or " " in read):
            workings.append(f"{read} = {_rounded(value, shown)}")
        else:
            workings.append(f"{name_of(way)} is {read}")
    return f"{in_words(result)} is {_as_read(result, page, row)}, {'and' if fits else 'but'} {', and '.join(workings)}"


def _rounded(value: Figure, like: Figure | None) -> str:
    if like and like.unit == "%":
        return f"{value.value * 100:.1f}%"
    return f"{value.value:.{max(like.places if like else 0, value.places)}f}"


def _as_read(operand: Operand, page: Page, row: int) -> str:
    if not isinstance(operand, Formula):
        text = tidy(texts_of(operand, page)[row if is_a_column(operand) else 0])
        is_figure = operands.figure_of(text, page) is not None
        return (
            (text.lstrip("-–( ").rstrip(")") if getattr(operand, "unsigned", False) else text)
            if is_figure
            else quote(text)
        )
    if operand.operation is not Operation.SUM:
        return in_words(operand, lambda leaf: _as_read(leaf, page, row))
    size = len(_evaluate(operand.operands[0], page))
    terms = [_as_read(operand.operands[0], page, at) for at in range(min(size, _MOST_SHOWN))]
    text = " + ".join(terms + [f"{size - _MOST_SHOWN} more"] * (size > _MOST_SHOWN))
    return f"({text})" if size > 1 else text
