"""What a sentence says of a table's columns, and what those say of its rows' names."""

from proofpass.judge.checks.answers import Answer, absent, quoted, unknown, whole, yes
from proofpass.judge.checks.readings import column_named
from proofpass.judge.checks.scopes import find_scope, naming_words
from proofpass.page.listings import item_name, listing_of
from proofpass.page.tables import Table, cells, heading_text, tables
from proofpass.page.tree import Node, Page
from proofpass.record.checks import Phrase, Wording
from proofpass.text.folding import fold, quote
from proofpass.text.matching import occurs
from proofpass.text.words import words


def headings_of(table: Table) -> list[str]:
    return list(filter(None, map(heading_text, table.headings.values())))


def column_shown(phrase: Phrase, page: Page) -> Answer | None:
    """For "a Status column", on a page that has a table."""
    name, _, kind = phrase.text.rpartition(" ")
    headed = [table for table in page.derived(tables).values() if table.headings]
    if kind != "column" or not name or not headed or phrase.wording is Wording.EXACT:
        return None
    for cell in (cell for table in headed for cell in table.headings.values()):
        if fold(heading_text(cell)) == fold(name):
            return yes(f"a column is headed {quote(heading_text(cell))}", cell)
    headings = [text for table in headed for text in headings_of(table)]
    seen = f"the columns are {quoted(headings)}"
    is_alike = any(column_named(table, name) is not None for table in headed) or occurs(" ".join(headings), name)
    return unknown(seen) if is_alike or not name[0].isupper() else absent(seen, whole(page))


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
