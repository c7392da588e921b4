"""What a sentence says of a table's columns, and what those say of its rows' names."""

from proofpass.grounding.subjects.labels import column_named
from proofpass.grounding.subjects.parts import find_scope, naming_words
from proofpass.page.listings import item_name, listing_of
from proofpass.page.tables import Table, cells, heading_text, tables
from proofpass.page.tree import Node, Page
from proofpass.text.folding import fold
from proofpass.text.matching import occurs
from proofpass.text.words import words

_MOST_ROWS = 200


def headings_of(table: Table) -> list[str]:
    return list(filter(None, map(heading_text, table.headings.values())))


def is_in_another_column(found: list[Node], name: str, scope: str) -> bool:
    """Where the scope is the heading of a column, and of nothing else."""
    listing = listing_of(found[0])
    table = listing.table if listing and scope and not find_scope(found[0].page, scope) else None
    column = column_named(table, scope) if table else None
    if listing is None or column is None or set(naming_words(scope)) <= set(words(listing.title)):
        return False
    return not any(occurs(cell.text, name) for row in found if (cell := cells(row).get(column)))


def only_refers_to(row: Node, name: str) -> bool:
    """Whether the row has the name only in a column like "Manager", whose cells name other rows."""
    listing = listing_of(row)
    if not listing or not listing.table or not listing.table.headings:
        return False
    own, title = cells(row), item_name(row)
    naming = next((column for column, cell in own.items() if occurs(cell.text, title)), None)
    having = [column for column, cell in own.items() if occurs(cell.text, name)]
    if naming is None or not having or naming in having:
        return False
    return all(_names_other_rows(listing.table, column, naming) for column in having)


def _names_other_rows(table: Table, column: int, naming: int) -> bool:
    pairs = [(row[naming].text, row[column].text) for row in table.grid if naming in row and column in row]
    names = {name for name, _ in pairs if any(map(str.isalpha, name))}
    return any(said in names and said != name for name, said in pairs)


def columns_having(row: Node, value: str) -> set[int]:
    """Those of its table in which some cell is just this value."""
    listing = listing_of(row)
    grid = listing.table.grid[:_MOST_ROWS] if listing and listing.table and listing.table.headings else []
    return {column for each in grid for column, cell in each.items() if fold(cell.text) == fold(value)}


def cell_of_a_comparison(page: Page, thing: str, labels: tuple[str, ...]) -> Node | None:
    """In a table that has a column for each thing, and a row for each label."""
    wanted = {words(label) for label in labels}
    found = [
        each[column]
        for table in page.derived(tables).values()
        for column, heading in list(table.headings.items())[1:]
        if fold(heading_text(heading)) == fold(thing)
        for each in table.grid[:_MOST_ROWS]
        if column in each and words(next(iter(each.values())).text) in wanted
    ]
    return found[0] if len(found) == 1 else None
