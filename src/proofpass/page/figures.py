"""The figures on a page: where they stand, and what each is worth in the page's own notation."""

from bisect import bisect_left
from decimal import Decimal

from proofpass.page import wording
from proofpass.page.names import values
from proofpass.page.snapshot import Flag
from proofpass.page.tables import Table
from proofpass.page.tree import Node, Page
from proofpass.text.folding import fold
from proofpass.text.numbers import Notation
from proofpass.text.printed import Printed, decimal_marks_in, printed_in

_HOLDS_A_VALUE = int(Flag.FIELD | Flag.CHECKABLE | Flag.CONCEALED)
_FIELD = int(Flag.FIELD)
_MOST_SUM_ROWS = 10
FREE = Printed(0, 0, "0", "", False)


def standing_text(page: Page) -> str:
    """The page's text with what is struck through blanked out, so that every place stays the same."""
    pieces, end = [], 0
    for node in page.flagged(Flag.STRUCK):
        if node.start >= end:
            stretch = page.text[node.start : node.end]
            gap = stretch[: len(stretch) - len(stretch.lstrip())]
            pieces += [page.text[end : node.start], gap.ljust(len(stretch))]
            end = node.end
    return "".join([*pieces, page.text[end:]])


def figures_in(node: Node) -> list[Printed]:
    return printed_in(node.page.derived(standing_text), node.start, node.end)


def prices_in(node: Node) -> list[Printed]:
    """The amounts with a currency, or failing those, the ones with cents."""
    found = [figure for figure in figures_in(node) if figure.is_money]
    return [figure for figure in found if figure.has_currency] or found


def value_fields(node: Node) -> list[Node]:
    return [inner for inner in node.subtree() if inner.raw.flags & _HOLDS_A_VALUE == _FIELD]


def said_by(node: Node) -> str:
    """What a cell or a field says, less what is struck through."""
    fields = value_fields(node)
    if len(fields) == 1:
        return values(fields[0])[0]
    return node.page.derived(standing_text)[node.start : node.end].strip()


def said_down(table: Table, column: int, rows: int) -> list[str] | None:
    """What each cell of a column says, read quickly; None where one holds a field."""
    page, cells = table.node.page, column_of(table, column, rows)
    fields = [field.index for field in page.fields]
    text = page.derived(standing_text)
    if fields and any(cell and bisect_left(fields, cell.index) != bisect_left(fields, cell.last + 1) for cell in cells):
        return None
    return [text[cell.start : cell.end].strip() if cell else "" for cell in cells]


def only_figure(text: str) -> Printed | None:
    found = printed_in(text)
    if not found and wording.FREE.fullmatch(fold(text)):
        return FREE
    return found[0] if len(found) == 1 else None


def column_of(table: Table, column: int, rows: int) -> list[Node | None]:
    """A column's cells in the first `rows` rows."""
    return [row.get(column) for row in table.grid[:rows]]


def notation(page: Page) -> Notation:
    """How the page writes decimals: as its prices show, or else as its language does. Many a page misstates that."""
    if marks := decimal_marks_in(page.text, of_prices=True):
        return Notation(marks.pop()) if len(marks) == 1 else Notation.UNCLEAR
    marks, of_language = decimal_marks_in(page.text, of_prices=False), _mark_of_language(page)
    if not marks or of_language in marks:
        return Notation(of_language or ".")
    return Notation(marks.pop()) if len(marks) == 1 and not page.lang else Notation.UNCLEAR


def _mark_of_language(page: Page) -> str:
    tag = page.lang.lower().replace("_", "-")
    has_comma = tag.partition("-")[0] in wording.DECIMAL_COMMA and tag not in wording.DECIMAL_POINT
    return "," if has_comma else "." if tag else ""


def _mark_of_prices(page: Page) -> str:
    """No price has three decimals, unless others on the page show that mark."""
    marks = decimal_marks_in(page.text, of_prices=True)
    return marks.pop() if len(marks) == 1 else ""


def _mark_of_numbers(page: Page) -> str:
    marks = decimal_marks_in(page.text, of_prices=False)
    return marks.pop() if len(marks) == 1 else _mark_of_language(page)


def worth(figure: Printed, page: Page) -> Decimal | None:
    return figure.value(lambda priced: page.derived(_mark_of_prices if priced else _mark_of_numbers))


def run_at(page: Page, place: int) -> Node:
    """The run of text that holds this place in the page's text."""
    return page.nodes[max(bisect_left(page.nodes, place + 1, key=lambda node: node.start) - 1, 0)]


def rows_before_the_sums(table: Table) -> int:
    """How many rows there are above a Subtotal or Total that the table keeps among its data."""
    last = max(len(table.rows) - _MOST_SUM_ROWS, 0)
    sums = (
        at for at, row in enumerate(table.rows[last:], last) if wording.SUM_ROW.match(fold(row.text.split("\t")[0]))
    )
    return next(sums, len(table.rows))
