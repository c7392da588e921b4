"""Proposes the arithmetic of a cart, an invoice or a table: line amounts, subtotal, tax and total."""

from collections.abc import Iterator
from itertools import islice

from proofpass.judge.checks.equations import balance
from proofpass.oracles import taxes
from proofpass.oracles.entries import SUMS, Kind, Labelled, spot_of, stretches
from proofpass.oracles.equating import ADD, LEAVE_OUT, TAKE_OFF, Signs, combined, equate
from proofpass.oracles.ledgers import Ledger, ledgers
from proofpass.oracles.lines import Lines, all_lines, lines_in_tables
from proofpass.oracles.wording import is_one_of, says
from proofpass.page import figures
from proofpass.page.snapshot import Flag
from proofpass.page.tables import Table, cells, heading_text, tables
from proofpass.page.tree import Node, Page
from proofpass.record.checks import Equation
from proofpass.record.operands import Column, Constant, Entry, Operand, Series, minus, over, plus, summed, times
from proofpass.text.folding import tidy
from proofpass.text.printed import printed_in

_MOST_WAYS = 4


def totals(page: Page) -> Iterator[Equation]:
    found = page.derived(ledgers)
    for lines in page.derived(all_lines if found else lines_in_tables):
        if lines.amounts and lines.products:
            yield _line_amounts(page, lines, lines.amounts, lines.products)
    for ledger in found:
        yield from _of_ledger(page, ledger)
    taken = {entry.figure.start for ledger in found for entry in ledger.entries}
    for table in page.derived(tables).values():
        yield from _column_totals(page, table, taken)


def _line_amounts(page: Page, lines: Lines, amounts: Column | Series, products: Operand) -> Equation:
    assert lines.prices and lines.quantities
    swapped = isinstance(amounts, Series) and balance(page, lines.prices, (times(amounts, lines.quantities),)).truth
    doubt = lines.product_doubt or "its two amounts may stand the other way round" * bool(swapped)
    # Net prices beside gross amounts differ by one rate in every line.
    rates = (spot_of(entry.rate) for ledger in page.derived(ledgers) for entry in ledger.entries if entry.rate)
    one = Constant("1")
    by_rate = (
        way
        for rate in rates
        for way in (
            times(products, plus(one, rate)),
            times(products, minus(one, rate)),
            over(products, plus(one, rate)),
        )
    )
    return equate(page, amounts, [products], excuses=by_rate, doubt=doubt)


def _of_ledger(page: Page, ledger: Ledger) -> Iterator[Equation]:
    base: Labelled | None = None
    between: list[Labelled] = []
    for entry in ledger.entries:
        if entry.kind not in SUMS:
            between.append(entry)
            continue
        if (
            check := _from_sum(page, ledger, base, between, entry)
            if base
            else _from_lines(page, ledger, between, entry)
        ):
            yield check
        base, between = entry, []
    yield from (
        check
        for entry in ledger.entries
        if entry.kind is Kind.TAX and (check := taxes.by_its_rate(page, ledger, entry))
    )


def _from_lines(page: Page, ledger: Ledger, between: list[Labelled], entry: Labelled) -> Equation | None:
    lines = ledger.lines
    if lines is None or lines.total is None:
        if len(between) > 1:
            sums = combined(between[0].spot, between[1:], [_signs(page, ledger, e)[0] for e in between[1:]])
            return equate(
                page, entry.spot, list(islice(sums, _MOST_WAYS)), doubt="it may have parts that are not listed"
            )
        has_lines = any(says(field.raw.name, "quantity") for field in page.fields[:100]) or page.derived(all_lines)
        return (
            Equation(entry.spot, (), doubt=f"it is not clear which lines make “{entry.label}”") if has_lines else None
        )
    others: list[Operand | None] = [summed(lines.products) if lines.products and lines.product_doubt else None]
    others.append(summed(lines.prices) if lines.prices and lines.price_may_be_amount else None)
    doubt = ledger.lines_doubt or lines.sum_doubt() or ("" if lines.amounts else lines.product_doubt)
    if lines.table and any(
        says(heading_text(cell), "tax", "vat", "discount") for cell in lines.table.headings.values()
    ):
        doubt = doubt or "the lines have taxes or discounts of their own"
    if entry.kind is not Kind.SUBTOTAL or says(entry.label, "qualifier"):
        doubt = doubt or _unlisted_part(page, ledger, between, entry, lines.end)
    # Lines may show prices with their tax, or less their discount, where the subtotal does not.
    elsewhere = [other for other in ledger.entries if other.kind not in SUMS and other not in between]
    excusing = [other for other in elsewhere if other.kind in (Kind.TAX, Kind.DISCOUNT) or entry.kind is Kind.TOTAL]
    signs = [_signs(page, ledger, other) for other in between]
    every = (ADD, TAKE_OFF, LEAVE_OUT)
    # With no subtotal above it, a "Gift card" or a "Voucher" may be one more line.
    may_be_lines = (Kind.DISCOUNT, Kind.CREDIT)
    loose = [
        every
        if entry.kind is Kind.SUBTOTAL or (other.kind in may_be_lines and not other.figure.negative)
        else (*sure, *fair)
        for other, (sure, fair) in zip(between, signs, strict=True)
    ]
    excuses = (
        way
        for start in filter(None, (lines.total, *others))
        for way in combined(start, [*between, *excusing], [*loose, *[every] * len(excusing)])
    )
    ways = list(islice(combined(lines.total, between, [sure for sure, _ in signs]), _MOST_WAYS))
    return equate(page, entry.spot, ways, excuses=excuses, doubt=doubt, roundings=_roundings(between))


def _from_sum(page: Page, ledger: Ledger, base: Labelled, between: list[Labelled], entry: Labelled) -> Equation | None:
    if not between and (base.kind, entry.kind) != (Kind.SUBTOTAL, Kind.TOTAL):
        return None
    signs = [_signs(page, ledger, other) for other in between]
    doubt = _unlisted_part(page, ledger, between, entry, base.figure.end)
    if sum(other.kind is Kind.SUBTOTAL for other in ledger.entries) > 1:
        doubt = doubt or "the page has several subtotals"
    if says(base.label, "leaves_out") and not between:
        doubt = doubt or f"“{base.label}” leaves something out"
    if base.kind is not Kind.SUBTOTAL:
        # What follows a total may only say what is in it.
        signs = [(sure, (*fair, LEAVE_OUT)) for sure, fair in signs]
    outside = [other for other in ledger.entries if other.kind not in SUMS and other not in between]
    loose = [*((*sure, *fair) for sure, fair in signs), *((LEAVE_OUT, *_signs(page, ledger, e)[0]) for e in outside)]
    excuses: list[Operand] = [Constant("0")] * any(_may_cover(page, other, base) for other in between)
    ways = list(islice(combined(base.spot, between, [sure for sure, _ in signs]), _MOST_WAYS))
    readings = (way for group in (excuses, combined(base.spot, [*between, *outside], loose)) for way in group)
    return equate(page, entry.spot, ways, excuses=readings, doubt=doubt, roundings=_roundings(between))


def _may_cover(page: Page, deduction: Labelled, base: Labelled) -> bool:
    """A total stops at nothing, however large the voucher."""
    taken, owed = figures.worth(deduction.figure, page), figures.worth(base.figure, page)
    return deduction.kind in (Kind.DISCOUNT, Kind.CREDIT) and bool(taken and owed and abs(taken) >= owed)


def _roundings(entries: list[Labelled]) -> int:
    """One rounded part leaves a sum exact; each further one may move it by a cent."""
    return max(sum(entry.kind is Kind.TAX or entry.rate is not None for entry in entries) - 1, 0)


def _signs(page: Page, ledger: Ledger, entry: Labelled) -> Signs:
    is_repeated = sum(other.kind is entry.kind for other in ledger.entries) > 1
    is_waived = entry.kind is Kind.CHARGE and says(page.text[ledger.start : ledger.end + 100], "waived")
    unsure = is_repeated or is_waived or says(entry.label, "aside", "included") or entry.kind is Kind.OTHER
    may_be_left_out = (LEAVE_OUT,) * unsure
    if entry.figure.negative:
        return (TAKE_OFF,), may_be_left_out
    if entry.kind is Kind.DISCOUNT:
        return (TAKE_OFF,), (LEAVE_OUT,) * (unsure or says(entry.label, "savings"))
    if entry.kind is Kind.CREDIT:
        return (TAKE_OFF,), (ADD, LEAVE_OUT)
    if entry.kind is Kind.TAX:
        return taxes.signs(page, ledger, entry, may_be_left_out)
    return (ADD,), (TAKE_OFF, LEAVE_OUT) if entry.kind is Kind.OTHER else may_be_left_out


def _unlisted_part(page: Page, ledger: Ledger, between: list[Labelled], entry: Labelled, since: int) -> str:
    """Why the figure may hold something that has no amount of its own in the summary."""
    if says(entry.label, "leaves_out") and any(other.kind is Kind.TAX for other in between):
        return f"“{entry.label}” leaves something out"
    kinds, text = {other.kind for other in ledger.entries}, page.derived(figures.standing_text)
    since = max(min(since, entry.start), entry.start - 600)
    rates = {other.rate.start for other in ledger.entries if other.rate}
    if any(f.unit == "%" and f.start not in rates for f in printed_in(text, since, entry.start)):
        return "a percentage with no amount may be part of it"
    around = [line for stretch in stretches(page) for line in text[slice(*stretch)].split("\n") if len(line) < 200]
    around += [option.label for field in page.fields[:50] for option in field.raw.options if option.selected]
    for kind, lists in ((Kind.CHARGE, ("charge",)), (Kind.TAX, ("tax", "vat")), (Kind.DISCOUNT, ("discount",))):
        for line in around if kind not in kinds else ():
            if says(line, *lists) and (says(line, "included", "applied") or any(f.unit for f in printed_in(line))):
                return f"it may hold what “{tidy(line)[:60]}” speaks of"
    chosen = (field for field in page.fields[:100] if field.has(Flag.CHECKED) or not field.has(Flag.CHECKABLE))
    if any(_holds_an_extra(field, since, entry.start) for field in chosen):
        return "an amount that was entered or chosen may be part of it"
    return ""


def _holds_an_extra(field: Node, start: int, end: int) -> bool:
    if field.has(Flag.CHECKABLE):
        return any(figure.is_money for figure in printed_in(field.raw.name))
    said = printed_in(figures.said_by(field))
    return any(figure.unit for figure in said) or (bool(said) and start <= field.start <= end)


def _column_totals(page: Page, table: Table, taken: set[int]) -> Iterator[Equation]:
    """A Total row with a figure under each of several columns."""
    size = figures.rows_before_the_sums(table)
    footer = [row for part in table.node.children if part.tag == "tfoot" for row in part.children]
    closing = [row for row in (*table.rows[size:], *footer) if row.text]
    if not size or len(closing) != 1 or not is_one_of(closing[0].text.split("\t")[0], "total"):
        return
    doubt = None
    for column, cell in cells(closing[0]).items():
        heading = tidy(heading_text(table.headings[column])) if column in table.headings else ""
        found = figures.figures_in(cell)
        if len(found) != 1 or found[0].unit == "%" or found[0].start in taken or cell.raw.span > 1:
            continue
        if heading and not says(heading, "not_additive"):
            doubt = Lines(table.rows[:size], table=table).sum_doubt() if doubt is None else doubt
            is_additive = found[0].is_money or is_one_of(heading, "quantity")
            grouped = table.node.role == "treegrid" or any(
                says(row.text, "total") for row in table.rows[: min(size, 200)]
            )
            own_doubt = doubt or "the column may not be one that adds up" * (grouped or not is_additive)
            rows = summed(Column(table.node.index, column, size, heading))
            yield equate(page, Entry(cell.index, f"Total {heading}"), [rows], doubt=own_doubt)
