"""Proposes that a list is in the order that a column heading, a sort drop-down or a caption claims."""

import re
from collections.abc import Iterator

from proofpass.grounding.subjects.labels import column_named
from proofpass.judge.evidence import StepEvidence
from proofpass.oracles import doubts
from proofpass.oracles.counts import irregularity, list_beside
from proofpass.oracles.entries import spot_of, stretches
from proofpass.oracles.wording import is_one_of, listed, pattern, says
from proofpass.page import figures, names
from proofpass.page.listings import Form, Listing
from proofpass.page.snapshot import Flag
from proofpass.page.tables import Table, heading_text, table_of
from proofpass.page.tree import Node
from proofpass.page.wording import markup_words
from proofpass.record.actions import Verb
from proofpass.record.checks import Ranked
from proofpass.record.operands import Column, Series, Spot
from proofpass.text.folding import fold, tidy

_CAPTION = re.compile(
    r"(?:^|[\t\n]|[,(·|–—-] ?|(?<!\bbe)(?<!\bnot)(?<!\bget)(?<=s) |\bare )sorted by:? "
    r"([^\t\n]{2,50}?)(?:,? then [^\t\n]*|[.)]?(?=[\t\n]|$))",
    re.IGNORECASE,
)
_MOST_CARDS = 200


def orders(step: StepEvidence) -> Iterator[Ranked]:
    page = step.page
    assert page
    marked = page.flagged(Flag.ASCENDING | Flag.DESCENDING)
    for heading in marked[:8]:
        table = table_of(heading)
        if table and sum(table_of(other) is table for other in marked[:8]) == 1:
            column = next((at for at, cell in table.headings.items() if cell.contains(heading)), None)
            if column is not None:
                yield from _of_column(step, table, column, heading.has(Flag.DESCENDING), "")
    for stretch in stretches(page):
        for caption in list(_CAPTION.finditer(page.text, *stretch))[:4]:
            if not figures.run_at(page, caption.start(1)).closest(lambda up: up.role in ("link", "option", "menuitem")):
                yield from _of_words(step, caption[1], caption.start(1), "")
    for field in [field for field in page.with_role("combobox")[:12] if _chooses_the_order(field)]:
        doubt = "the chosen order may not have been applied yet" * doubts.awaits_a_button(step, "sort_button")
        has_direction_apart = any(
            says(names.accessible_name(c), "reversing") for c in page.controls[:200] if c is not field
        )
        yield from _of_words(step, names.values(field)[0], field.start, doubt, either_way=has_direction_apart)


def _chooses_the_order(field: Node) -> bool:
    return says(names.label(field), "sorting") or says(" ".join(markup_words(field)), "sorting")


def _of_words(step: StepEvidence, said: str, place: int, doubt: str, *, either_way: bool = False) -> Iterator[Ranked]:
    assert step.page
    text = fold(said)
    direction = pattern("ascending", "descending").search(text)
    descending = direction[0] in listed("descending") if direction and not either_way else None
    rest = pattern("sort_filler").sub(" ", pattern("ascending", "descending").sub(" ", text))
    key = " ".join(re.findall(r"\w+", rest)) or (direction[0] if direction else "")
    listing = list_beside(step.page, place, place) if key else None
    if listing is None or len(listing.items) < 2:
        return
    names_of_key = ["price"] if is_one_of(key, "by_price") else ["name", "title"] if is_one_of(key, "by_name") else []
    if (table := listing.table) and table.headings:
        found = (column for name in (key, *names_of_key) if (column := column_named(table, name)) is not None)
        if (column := next(found, None)) is not None:
            yield from _of_column(step, table, column, descending, doubt)
    elif names_of_key and len(listing.items) <= _MOST_CARDS:
        spots = [(_price_of if names_of_key == ["price"] else _name_of)(item) for item in listing.items]
        if all(spots):
            has_old_prices = any(node.has(Flag.STRUCK) for node in listing.node.subtree())
            doubt = doubt or "it may go by the prices before their discounts" * (has_old_prices and key in "price")
            values = Series(tuple(filter(None, spots)), names_of_key[0])
            yield Ranked(values, descending, doubt or _disturbance(step, listing))


def _price_of(item: Node) -> Spot | None:
    prices = figures.prices_in(item)
    return spot_of(prices[0]) if len(prices) == 1 else None


def _name_of(item: Node) -> Spot | None:
    titles = [node for node in item.subtree() if node.role == "heading"] or [item] * (item.size == 2)
    return Spot(titles[0].end - len(titles[0].text), titles[0].end) if len(titles) == 1 else None


def _of_column(step: StepEvidence, table: Table, column: int, descending: bool | None, doubt: str) -> Iterator[Ranked]:
    size, heading = figures.rows_before_the_sums(table), tidy(heading_text(table.headings[column]))
    sample = {figures.said_by(cell) for cell in figures.column_of(table, column, min(size, 200)) if cell} - {""}
    if len(sample) < 2:
        return
    is_text = not all(any(map(str.isdigit, text)) and len(re.findall(r"[^\W\d]", text)) < 12 for text in sample)
    if says(heading, "not_by_value") or (is_text and not says(heading, "by_name", "by_text")):
        doubt = doubt or "the column may sort by something that it does not show"
    groups = {row.parent.index for row in table.rows[:200] if row.parent}
    if len(groups) > 1 or any(
        row.index - earlier.last > 1 for earlier, row in zip(table.rows[:200], table.rows[1:200], strict=False)
    ):
        doubt = doubt or "the rows may stand in groups"
    doubt = doubt or _disturbance(step, Listing(table.node, table.rows, Form.TABLE, table))
    yield Ranked(Column(table.node.index, column, size, heading), descending, doubt)


def _disturbance(step: StepEvidence, listing: Listing) -> str:
    """A row that was just added, edited or moved may stay where the user can see it."""
    for act in doubts.acts_back(step):
        target = act.action.target
        if act.effect.new_document or (target and (target.role == "columnheader" or says(target.name, "sorting"))):
            break
        if act.action.verb is Verb.DRAG or (
            act.action.verb is Verb.FILL and not (target and says(target.name, "filters"))
        ):
            return "a row was changed after the list was sorted"
    return irregularity(listing)
