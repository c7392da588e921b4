"""What one row holds: in a column, beside a label, or anywhere in it."""

from msgspec import structs

from proofpass.judge.checks import rows
from proofpass.judge.checks.answers import Answer, agreed, unknown
from proofpass.judge.checks.columns import only_refers_to
from proofpass.judge.checks.comparison import compare
from proofpass.judge.checks.labelled_values import judged, named_value
from proofpass.judge.checks.paraphrases import is_qualified
from proofpass.judge.checks.readings import Reading, cell_text, column_named
from proofpass.judge.checks.states import cell_state
from proofpass.page.listings import Form, item_name, item_texts, listing_of
from proofpass.page.regions import Region
from proofpass.page.tables import heading_text
from proofpass.page.tree import Node
from proofpass.record.checks import Phrase, Relation, Value, Wording
from proofpass.text.folding import fold, quote, tidy
from proofpass.text.matching import Presence, occurs, presence
from proofpass.text.numbers import amounts_in, read_amount
from proofpass.text.words import has_run, words

PRICE_NAMES = frozenset({"price", "cost"})


def in_row(check: Value, row: Node) -> Answer:
    listing = listing_of(row)
    table = listing.table if listing and listing.table and listing.table.headings else None
    # "Status Out" is a column and its value.
    heading, _, rest = check.expected.text.partition(" ")
    if (
        table
        and not check.names
        and rest
        and check.expected.wording is not Wording.EXACT
        and fold(heading) in [fold(heading_text(cell)) for cell in table.headings.values()]
        and not occurs(row.text, check.expected.text)
    ):
        return in_row(
            structs.replace(
                check, names=(heading,), expected=Phrase(rest, Wording.PROSE if rest.islower() else Wording.NAME)
            ),
            row,
        )
    if not check.names:
        column = column_named(table, check.expected.text) if table else None
        flag = table.cell(row, column) if table and column is not None else None
        state = cell_state(flag) if flag else None
        return state if state and state.truth is not None else _anywhere_in(check, row)
    if table:
        columns = (column for name in check.names if (column := column_named(table, name)) is not None)
        cell = table.cell(row, next(columns, -1))
        # In "the loan for Ada is Late", "loan" is the row itself, though it may head the column of its number too.
        titles = f"{listing.title} {listing.tab} {row.page.title}" if listing else ""
        is_the_row = has_run(words(titles), words(check.names[0]))
        is_a_code = cell and any(map(str.isdigit, cell.text)) and not any(map(str.isdigit, check.expected.text))
        if cell and not (is_the_row and is_a_code and cell.text == item_name(row)):
            return judged(check, Reading(cell_text(cell), cell))
        if is_the_row:
            return _anywhere_in(check, row)
        return _with_its_unit(check, row) or unknown(f"the table has no column {quote(check.names[0])}")
    if named := named_value(check, Region.of(row)):
        return named
    prices = [text for text in item_texts(row) if any(amount.unit not in ("", "%") for amount in amounts_in(text))]
    if PRICE_NAMES.intersection(check.names) and prices:
        return agreed([judged(check, Reading(text, row)) for text in prices], "the price")
    return unknown(f"nothing in the row {quote(item_name(row))} is called {quote(check.names[0])}")


def _with_its_unit(check: Value, row: Node) -> Answer | None:
    """The word after the number in "shows 8.7 m" may be in the cell, and not the name of a column."""
    said = fold(f"{check.expected.text} {check.names[0]}")
    same = [text for text in item_texts(row) if fold(text) == said]
    is_an_amount = check.relation is Relation.EQUALS and read_amount(check.expected.text)
    return Answer(True, quote(same[0]), row) if same and is_an_amount else None


def _anywhere_in(check: Value, row: Node) -> Answer:
    # A button that offers "Done" does not say that the row is done.
    offered = {tidy(node.text) for node in row.subtree()[1:] if node.role == "button"}
    texts = [text for text in item_texts(row) if text not in offered]
    if check.expected.wording is Wording.PROSE:
        texts = [text for text in texts if not any(occurs(text, offer) for offer in offered)]
    seen = f"the row reads {quote(row.doubtful_text or ' '.join(texts))}"
    by_position = check.row is not None and check.row.position != 0 and check.relation is Relation.EQUALS
    if by_position and only_refers_to(row, check.expected.text):
        return Answer(False, seen, row)
    if by_position and rows.is_named(row, check.expected.text):
        return Answer(True, seen, row)
    if check.relation not in (Relation.EQUALS, Relation.CONTAINS):
        return Answer(compare(item_name(row), check.relation, check.expected) or None, seen, row)
    if _is_only_part_of_its_value(check.expected, row):
        return unknown(f"{seen}, which has those words only as part of something else")
    answers = [compare(text, check.relation, check.expected) for text in texts]
    if True in answers and check.row is None and not check.every_row and _is_a_later_amount(check, texts):
        return unknown(f"{seen}, which has several such amounts; say which column")
    is_present = presence(row.text, check.expected.text) is Presence.PRESENT
    if True in answers or (check.relation is Relation.CONTAINS and is_present and not offered):
        return Answer(True, seen, row)
    if any(occurs(text, check.expected.text) for text in [*texts, *offered]):
        return unknown(f"{seen}, which has those words only as part of something else")
    literal = check.expected.wording is not Wording.PROSE or _other_rows_say(row, check.expected.text)
    # A card that is only a caption may be one line of a tile.
    is_a_caption = len(texts) == 1 and (home := listing_of(row)) and home.form is Form.CARDS and not by_position
    if literal and not is_a_caption and (False in answers or check.expected.wording is Wording.PROSE):
        return Answer(False, seen, row)
    return unknown(f"{seen}, which neither matches nor rules it out")


def _is_a_later_amount(check: Value, texts: list[str]) -> bool:
    """ "Rent is £5" is about the first sum in its row, if any, and not about a balance."""
    wanted = read_amount(check.expected.text) if check.relation is Relation.EQUALS and check.in_rows is None else None
    amounts = [amount for text in texts if (amount := read_amount(text))]
    units = {amount.unit for amount in amounts if wanted and amount.value == wanted.value}
    return wanted is not None and next((a.value for a in amounts if a.unit in units), wanted.value) != wanted.value


def _is_only_part_of_its_value(expected: Phrase, row: Node) -> bool:
    """As Paid is of "Partly paid", or Admin of "Super Admin" where another row has just Admin."""
    if expected.wording is Wording.EXACT or read_amount(expected.text) or not occurs(row.text, expected.text):
        return False
    if rows.is_named(row, expected.text):
        return False
    return is_qualified(row.text, expected.text) or _other_rows_say(row, expected.text)


def _other_rows_say(row: Node, text: str) -> bool:
    listing = listing_of(row)
    return listing is not None and any(rows.is_named(other, text) for other in listing.items if other is not row)
