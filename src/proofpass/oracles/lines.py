"""Finds the lines of a cart or an invoice, in a table or in cards: their prices, quantities and amounts."""

import re
from dataclasses import dataclass, replace

from proofpass.oracles import doubts
from proofpass.oracles.entries import Kind, labelled_in, spot_of
from proofpass.oracles.wording import is_one_of, pattern, says
from proofpass.page import figures, names, regions
from proofpass.page.listings import Listing, listings
from proofpass.page.snapshot import Flag
from proofpass.page.tables import Table, cells, heading_text, tables
from proofpass.page.tree import Node, Page
from proofpass.page.wording import markup_words
from proofpass.record.operands import Column, Entry, Operand, Series, Spot, summed, times
from proofpass.text.folding import fold, tidy
from proofpass.text.printed import Printed
from proofpass.text.words import written_words

SAMPLED_ROWS = 40
_MOST_CARDS = 100
_MOST_NODES_IN_A_LINE = 80
_QUANTITY_IN_TEXT = re.compile(
    rf"(?:{pattern('quantity').pattern}:?\s?|(?<![\w.,])(?<!\d )[×x] ?)(\d{{1,4}})(?![.,]?\w| ?[×x] ?\d)"
    r"|(?<![\w.,$€£])(\d{1,4}) ?[×x@](?!\w)(?! \d+(?![.,]?\d))|[-−–]\s(\d{1,4})\s\+",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Lines:
    items: list[Node]
    prices: Column | Series | None = None
    quantities: Column | Series | None = None
    amounts: Column | Series | None = None
    table: Table | None = None
    price_may_be_amount: bool = False
    """Each line shows one price, which may be for one piece or for all."""
    product_doubt: str = ""
    """Why an amount need not be price times quantity."""

    @property
    def start(self) -> int:
        return self.items[0].start

    @property
    def end(self) -> int:
        return self.items[-1].end

    @property
    def products(self) -> Operand | None:
        return times(self.prices, self.quantities) if self.prices and self.quantities else None

    @property
    def total(self) -> Operand | None:
        rows = self.amounts or self.products
        return summed(rows) if rows else None

    def sum_doubt(self) -> str:
        """Why a total need not be that of all these lines."""
        sample = self.items[:SAMPLED_ROWS]
        inside = [node for item in sample for node in item.subtree()]
        if doubts.is_paged(self.items):
            return doubts.MORE_ROWS
        if any(node.has(Flag.CHECKABLE) for node in inside):
            return "only the ticked lines may count"
        if any(says(item.text, "irregular") or _is_struck_out(item) for item in sample):
            return "not every line may count"
        if (title := regions.heading_over(self.items[0])) and says(title.text, "excerpt"):
            return doubts.MORE_ROWS
        controls = (node for node in inside if node.has(Flag.CONTROL | Flag.POINTER))
        if (
            not self.quantities
            and not self.table
            and not all(says(names.accessible_name(c), "removes") for c in controls)
        ):
            return "the list may only offer these items"
        return ""


def _is_struck_out(item: Node) -> bool:
    return any(node.has(Flag.STRUCK) and not any(map(str.isdigit, node.text)) for node in item.subtree()) or item.has(
        Flag.STRUCK
    )


def lines_in_tables(page: Page) -> list[Lines]:
    return [lines for table in page.derived(tables).values() if table.headings and (lines := _of_table(table))]


def all_lines(page: Page) -> list[Lines]:
    """Every list whose items each have an amount, in reading order."""
    found = list(page.derived(lines_in_tables))
    # A page that is nearly all one table has no other list worth the search.
    if sum(lines.items[-1].last - lines.items[0].index for lines in found) < max(5000, 0.9 * len(page.nodes)):
        plain = [listing for listing in page.derived(listings) if not (listing.table and listing.table.headings)]
        found += filter(None, map(_of_listing, plain))
        found += _single_line(page) if not any(lines.quantities for lines in found) else []
    found.sort(key=lambda lines: lines.start)
    return [lines for lines in found if not any(_holds(lines, other) for other in found)]


def _holds(outer: Lines, inner: Lines) -> bool:
    """Boxes that hold a real list are layout; a real list's own parts are not a list."""
    if outer is inner:
        return False
    if any(item.contains(inner.items[0]) for item in outer.items[:_MOST_CARDS]):
        return not outer.quantities or (bool(inner.quantities) and len(outer.items) <= len(inner.items))
    return any(item.contains(outer.items[0]) for item in inner.items[:_MOST_CARDS]) and not _holds(inner, outer)


def _is_on_offer(item: Node) -> bool:
    return any(node.role == "button" and pattern("offers").match(fold(node.text)) for node in item.subtree())


def _without_summary(items: list[Node]) -> list[Node]:
    """A list may go on with its own subtotal, shipping and total."""
    size = len(items)
    while size and len(items) - size < 12 and _is_summary_line(items[size - 1]):
        size -= 1
    return items[:size]


def _is_summary_line(item: Node) -> bool:
    if item.end - item.start > 120:
        return False
    found, prices = labelled_in(item.page, item.start, item.end), figures.prices_in(item)
    if not prices:
        return says(item.text, "charge", "discount", "tax", "vat")
    return (
        len(found) == 1 and found[0].kind is not Kind.OTHER and not item.page.text[item.start : found[0].start].strip()
    )


def _of_table(table: Table) -> Lines | None:
    headings = {column: tidy(heading_text(cell)) for column, cell in table.headings.items()}
    named = {
        kind: [column for column, text in headings.items() if is_one_of(text, kind)]
        for kind in ("price", "quantity", "amount")
    }
    if not any(named.values()) or any(len(columns) > 1 for columns in named.values()):
        return None
    rows = _without_summary(table.rows[: figures.rows_before_the_sums(table)])
    if not rows or _is_on_offer(rows[0]):
        return None
    price, quantity, amount = (
        Column(table.node.index, columns[0], len(rows), headings[columns[0]]) if columns else None
        for columns in named.values()
    )
    if not quantity:
        only = amount or price
        return Lines(rows, amounts=only, table=table) if only and _has_figures(rows[0], only) else None
    if not _has_figures(rows[0], quantity) or not (price or amount):
        return None
    others = {column: text for column, text in headings.items() if [column] not in named.values()}
    is_unclear = bool(price and not amount and price.column > quantity.column and not says(price.name, "each"))
    return Lines(rows, price, quantity, amount, table, is_unclear, _product_doubt(rows, others, price, quantity))


def _has_figures(row: Node, column: Column) -> bool:
    cell = cells(row).get(column.column)
    return cell is not None and figures.only_figure(figures.said_by(cell)) is not None


def _product_doubt(rows: list[Node], others: dict[int, str], price: Column | None, quantity: Column) -> str:
    if any(says(text, "of_orders") for text in others.values()):
        return "a row may be a whole order, with charges of its own"
    if price and (says(price.name, "qualifier", "included") or re.search(r"/|\bper \d", price.name)):
        return "the price may be on another basis than the amount"
    for row in rows[:SAMPLED_ROWS]:
        said = {column: figures.said_by(cell) for column, cell in cells(row).items()}
        for column, heading in others.items():
            if heading and not says(heading, "naming") and figures.only_figure(said.get(column, "")):
                return f"the column “{heading}” may count too"
        measures = [word for word in written_words(said.get(quantity.column, "")) if not word[0].isdigit()]
        if not all(says(word, "pieces") for word in measures) or re.search(r"\d[a-wyz]", said.get(quantity.column, "")):
            return "the quantity may be in another unit than the price"
        if _has_own_terms(row):
            return "a line may have terms of its own"
    return ""


def _has_own_terms(item: Node) -> bool:
    text = " ".join(run.raw.text for run in item.runs() if not run.closest(lambda up: up.role == "button"))
    is_struck = any(node.has(Flag.STRUCK) for node in item.subtree())
    return (
        is_struck
        or says(text, "discount", "irregular", "vat", "tax", "multiplier")
        or bool(re.search(r"\d for \W?\d|\+ ?\W\d", text))
    )


def _of_listing(listing: Listing) -> Lines | None:
    if not 0 < len(listing.items) <= _MOST_CARDS or not figures.prices_in(listing.items[0]):
        return None
    items = _without_summary(listing.items)
    lines = _of_cards(items) if items else None
    # A line that is built unlike the others is no item of the list, and yet is in the total.
    if lines and len(figures.prices_in(listing.node)) > sum(len(figures.prices_in(item)) for item in listing.items):
        strays = [p for p in figures.prices_in(listing.node) if p.end <= lines.end]
        return lines if len(strays) == sum(len(figures.prices_in(item)) for item in items) else None
    return lines


def _single_line(page: Page) -> list[Lines]:
    """One line makes no list, and is known by its quantity field."""
    fields = [field for field in page.fields[:_MOST_CARDS] if _is_quantity(field)]
    line = None
    for box in fields[0].lineage() if len(fields) == 1 else ():
        if (
            box.size > _MOST_NODES_IN_A_LINE
            or says(box.text, "subtotal", "total", "due")
            or box.tag in ("main", "body")
        ):
            break
        line = box if figures.prices_in(box) else None
    return [lines] if line and (lines := _of_cards([line])) else []


def _is_quantity(field: Node) -> bool:
    return not field.has(Flag.CHECKABLE) and (
        says(names.label(field), "quantity") or says(" ".join(markup_words(field)), "quantity")
    )


def _quantity_in(item: Node) -> Spot | Entry | None:
    fields = figures.value_fields(item)
    counting = [field for field in fields if _is_quantity(field)] or [f for f in fields if f.role == "spinbutton"]
    if counting:
        return Entry(counting[0].index) if len(counting) == 1 else None
    found = list(_QUANTITY_IN_TEXT.finditer(item.page.text, item.start, item.end))
    return Spot(*found[0].span(found[0].lastindex or 0)) if len(found) == 1 else None


def _of_cards(items: list[Node]) -> Lines | None:
    if any(item.size > _MOST_NODES_IN_A_LINE for item in items) or _is_on_offer(items[0]):
        return None
    prices, counted = [figures.prices_in(item) for item in items], [_quantity_in(item) for item in items]
    sizes, known = {len(found) for found in prices}, tuple(filter(None, counted))
    if not sizes <= {1, 2} or any(_has_a_sum(item) for item in items if len(sizes) > 1 or not known):
        return None
    last = Series(tuple(spot_of(found[-1]) for found in prices), "amount")
    if len(known) < len(items):
        has_other_numbers = known or any(figures.value_fields(item) for item in items)
        return Lines(items, amounts=last) if sizes == {1} and not has_other_numbers else None
    quantities = Series(known, "quantity")
    doubt = "a line may have terms of its own" * any(map(_has_own_terms, items))
    if sizes == {1}:
        marks = {_mark_of(item, found[0]) for item, found in zip(items, prices, strict=True)}
        if marks == {"amount"}:
            return Lines(items, quantities=quantities, amounts=last)
        unclear = marks != {"each"}
        return Lines(items, Series(last.items, "price"), quantities, price_may_be_amount=unclear, product_doubt=doubt)
    ordered = [
        found[::-1] if _mark_of(item, found[-1]) == "each" else found for item, found in zip(items, prices, strict=True)
    ]
    each, whole = (
        Series(tuple(spot_of(found[at]) for found in ordered), name) for at, name in ((0, "price"), (-1, "amount"))
    )
    lines = Lines(items, each, quantities, whole, product_doubt=doubt)
    # Some carts give the price of one piece only where there are several.
    return lines if sizes == {2} else replace(lines, product_doubt="not every line shows both its price and its amount")


def _has_a_sum(item: Node) -> bool:
    return any(entry.kind in (Kind.SUBTOTAL, Kind.TOTAL) for entry in labelled_in(item.page, item.start, item.end))


def _mark_of(item: Node, price: Printed) -> str:
    """each, amount or nothing: by the words beside the price, or else by its markup."""
    text = item.page.text
    before, after = (
        text[max(price.start - 14, item.start) : price.start],
        text[price.end : min(price.end + 8, item.end)],
    )
    if pattern("each").match(fold(after.split("\n")[0]).lstrip("/ ")) or re.match(r" ?[×x] ?\d", after):
        return "each"
    if re.search(r"\d ?[×x@] ?$", before) or says(before.split("\n")[-1].split("\t")[-1], "each"):
        return "each"
    run = figures.run_at(item.page, price.start)
    markup = " ".join(markup_words(run.parent)) if run.parent and run.parent is not item else ""
    if says(markup, "each"):
        return "each"
    return "amount" if says(f"{markup} {before}", "amount") else ""
