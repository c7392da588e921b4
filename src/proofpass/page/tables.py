"""Tables: their rows, cells and column headings."""

from dataclasses import dataclass

from proofpass.page.tree import Node, Page

TABLE_ROLES = ("table", "grid", "treegrid")
CELL_ROLES = ("cell", "gridcell", "rowheader", "columnheader")


@dataclass(frozen=True)
class Table:
    node: Node
    headings: dict[int, Node]
    """The heading cell of each column, by position."""
    rows: list[Node]
    """The rows of data: no heading, footer or "nothing found" row."""
    grid: list[dict[int, Node]]
    """The cells of each of those rows."""

    def cell(self, row: Node, column: int) -> Node | None:
        return cells(row).get(column)


def cells(row: Node) -> dict[int, Node]:
    """A row's cells, by the column in which each begins."""
    found, column = {}, 0
    pending = row.children[::-1]
    while pending:
        node = pending.pop()
        if node.role in CELL_ROLES:
            found[column] = node
            column += node.raw.span
        else:
            pending += node.children[::-1]
    return found


def heading_text(cell: Node) -> str:
    return cell.doubtful_text or cell.raw.name


def tables(page: Page) -> dict[int, Table]:
    """Each table by the index of its node."""
    rows_of: dict[int, list[Node]] = {node.index: [] for node in page.with_role(*TABLE_ROLES)}
    for row in page.with_role("row"):
        owner = row.parent
        while owner and owner.role not in TABLE_ROLES:
            owner = owner.parent
        if owner and owner.index in rows_of:
            rows_of[owner.index].append(row)
    found: dict[int, Table] = {}
    previous = None
    for index, rows in rows_of.items():
        table = _table(page.nodes[index], rows)
        # A fixed header is often a table of its own, just above the one that scrolls.
        if previous and previous.headings and not previous.rows and not table.headings and table.rows:
            table = Table(table.node, previous.headings, table.rows, table.grid)
            del found[previous.node.index]
        found[index] = previous = table
    return found


def _table(node: Node, rows: list[Node]) -> Table:
    headings: dict[int, Node] = {}
    data: list[Node] = []
    grid: list[dict[int, Node]] = []
    for row in rows:
        own = cells(row)
        section = row.parent.tag if row.parent else ""
        if section == "thead" or (not data and {cell.role for cell in own.values() if cell.text} == {"columnheader"}):
            # One cell across the columns heads a group of rows.
            if not len(own) == 1 < len(headings) or own[0].raw.span < len(headings):
                headings |= {at: cell for at, cell in own.items() if heading_text(cell) or at not in headings}
        elif section != "tfoot" and not (len(own) == 1 < len(headings)) and _has_content(row):
            data.append(row)
            grid.append(own)
    return Table(node, headings, data, grid)


def _has_content(row: Node) -> bool:
    return bool(row.text) or any(node.raw.flags or node.role == "img" for node in row.subtree()[1:])


def table_of(node: Node) -> Table | None:
    owner = node.closest(lambda ancestor: ancestor.role in TABLE_ROLES)
    return node.page.derived(tables).get(owner.index) if owner else None


def column_heading(node: Node) -> str:
    """The heading over the cell that holds this node, if any."""
    cell = node.closest(lambda ancestor: ancestor.role in CELL_ROLES)
    row = cell and cell.closest(lambda ancestor: ancestor.role == "row")
    table = row and table_of(row)
    if not row or not table or not table.headings:
        return ""
    column = next((column for column, other in cells(row).items() if other is cell), -1)
    heading = table.headings.get(column)
    return heading_text(heading) if heading and heading is not cell else ""
